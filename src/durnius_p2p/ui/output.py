"""Writing plain lines and JSON lines, on any console."""

import json
import os
import sys
from contextlib import suppress
from typing import Any, TextIO

from durnius_p2p.ui.language import fit


def write_line(text: str, *, error: bool = False) -> bool:
    """False if nobody is reading any more."""
    stream: TextIO | None = sys.stderr if error else sys.stdout
    if stream is None:  # It was closed before the program started.
        return False
    try:
        print(fit(text, stream.encoding or "ascii"), file=stream, flush=True)
    except OSError:
        with suppress(OSError):  # So that Python's last flush at exit has somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return False
    return True


def write_json(value: dict[str, Any]) -> bool:
    return write_line(json.dumps(value))
