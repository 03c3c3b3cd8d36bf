"""Changing one value of a JSON line. Changing bytes alone seldom gets past the JSON parser."""

import json

ODD_VALUES = [
    *(None, True, False, 0, -1, 1, 2, 5, 6, 7, 24, 52, 1.0, 1e308, 2**53, 2**64, -(2**64), 10**400),
    *("", " ", "\0", "\ud800", "\x1b[2J", "{0}", "ſ", "A" * 300, "XR", "pass", "attack 6S 6S", "AAAA"),
    *([], {}, [[]], [None], [""], {"": None}, {"\ud800": 1}, {"name": "x"}, {"self": 1, "cls": 1}),
]


def slots(value):
    """Every (container, key) inside a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def change_a_value(data, random):
    """None if the line that it picks is no JSON with anything in it."""
    lines = data.split(b"\n")
    at = random.randrange(len(lines))
    try:
        value = json.loads(lines[at])
        places = list(slots(value))
    except (ValueError, RecursionError):
        return None
    if not places:
        return None
    (container, key), (other, other_key) = random.choices(places, k=2)
    if random.random() < 0.2:
        del container[key]
    else:
        container[key] = json.loads(json.dumps(random.choice([other[other_key], random.choice(ODD_VALUES)])))
    lines[at] = json.dumps(value).encode()
    return b"\n".join(lines)
