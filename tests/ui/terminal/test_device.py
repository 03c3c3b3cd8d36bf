"""Nothing that is done to the terminal stops the program behind it."""

import os
import sys
import time
from contextlib import closing

import pytest

if sys.platform == "win32":
    pytest.skip("Windows has no pseudo-terminals", allow_module_level=True)

import termios

from tests.ui.terminal.console import PATIENCE_SECONDS, Console

PRACTICE = ("play", "--name", "Ona", "--pace", "fast", "--level", "easy", "--deck", "24")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "settings.json").write_text('{"name": "Ona", "lesson_offered": true}')
    return tmp_path


def test_the_keys_that_stop_or_kill_a_program_do_nothing_and_work_again_afterwards(home):
    with closing(Console(home, *PRACTICE)) as table:
        table.see("Your turn")
        table.type("\x13\x1c\x1a")  # Ctrl-S, Ctrl-\ and Ctrl-Z
        table.resize(40, 10)
        table.see("larger")
        table.type("\x03")
        assert table.wait() == 4
        assert table.restored


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the terminal through /proc")
@pytest.mark.parametrize("ui", ["terminal", "text"])
def test_a_match_goes_on_while_the_terminal_takes_no_output(home, ui):
    log = home / "match.jsonl"
    with closing(
        Console(home, *PRACTICE, "--deals", "3", "--autoplay", "easy", "--ui", ui, "--log", str(log))
    ) as table:
        terminal = os.open(f"/proc/{table.process.pid}/fd/1", os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(terminal, termios.TCOOFF)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (log.exists() and log.read_bytes().count(b'"reveal"') == 2 * 3):  # Two seats, three deals.
            assert time.monotonic() < deadline, "the match stopped with the output"
            time.sleep(0.1)
        assert table.output == b""
        termios.tcflow(terminal, termios.TCOON)
        os.close(terminal)
        assert table.wait() == 0
        assert b"Fair" in table.output
