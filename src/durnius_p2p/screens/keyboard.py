"""Keys as they arrive from Lithuanian and Russian layouts."""

_NUMBER_ROW = str.maketrans("ąčęėįšųū", "12345678")
_RUSSIAN = str.maketrans("йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,.")
_SEPARATORS = str.maketrans("", "", "-‐‑–—.")


def shortcut(key: str) -> str:
    """What the same key gives on the Latin layout, in lower case."""
    return key.lower().translate(_NUMBER_ROW).translate(_RUSSIAN)


def digits(text: str) -> str | None:
    """The digits of a typed number or code, which may have spaces and dashes; None if it is not one."""
    plain = "".join(text.lower().translate(_NUMBER_ROW).translate(_SEPARATORS).split())
    return plain if plain.isascii() and plain.isdigit() else None
