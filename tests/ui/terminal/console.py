"""The real program on a pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from pathlib import Path

import pyte

PATIENCE_SECONDS = 60

# Takes the pseudo-terminal as its own, so that Ctrl-C and resizing become signals as they do for a player.
_LAUNCHER = (
    "import fcntl, runpy, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "runpy.run_module('durnius_p2p', run_name='__main__')"
)


class Console:
    def __init__(self, home: Path, *arguments: str, **environment: str) -> None:
        self._master, self._slave = pty.openpty()
        self._hung_up = False
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(80, 24)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {name: value for name, value in os.environ.items() if "COLOR" not in name}
        ours = {"DURNIUS_HOME": str(home), "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "LANGUAGE": "en"}
        self.process = subprocess.Popen(
            [sys.executable, "-c", _LAUNCHER, *arguments],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | ours | environment,
            start_new_session=True,
        )

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    @property
    def restored(self) -> bool:
        """Typing echoes again, the shell's screen and cursor are back, and the mouse is let go."""
        undone = [(b"1049h", b"1049l"), (b"25l", b"25h"), (b"1000h", b"1000l")]
        return termios.tcgetattr(self._slave) == self._modes and all(
            0 <= self.output.rfind(b"\x1b[?" + done) < self.output.rfind(b"\x1b[?" + undo)
            for done, undo in undone
        )

    def type(self, keys: str) -> None:
        os.write(self._master, keys.encode())

    def click(self, x: int, y: int) -> None:
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def find(self, text: str) -> tuple[int, int]:
        """The lowest place where the text shows."""
        return [(row.index(text), y) for y, row in enumerate(self.screen.display) if text in row][-1]

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def forget_size(self) -> None:
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", 0, 0, 0, 0))

    def until(self, done: Callable[[], object], nudge: Callable[[], None] = lambda: None) -> None:
        """Reads until `done`. Whenever the screen has come to rest short of that, `nudge` has a turn."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            resting = not self._read()
            if resting and done():
                return
            if time.monotonic() > deadline:
                raise TimeoutError(f"The screen stopped at:\n{self.text}")
            if resting:
                nudge()

    def see(self, text: str, nudge: Callable[[], None] = lambda: None) -> None:
        self.until(lambda: text in self.text, nudge)

    def wait(self) -> int:
        self.until(lambda: self.process.poll() is not None)
        while self._read():
            pass
        return self.process.returncode

    def hang_up(self) -> None:
        if not self._hung_up:
            self._hung_up = True
            os.close(self._master)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def _read(self) -> bool:
        if not select.select([self._master], [], [], 0.12)[0]:
            return False
        data = os.read(self._master, 65536)
        self.output += data
        self._stream.feed(data)
        return True
