"""What a table costs while nothing happens, after a hundred deals, and in waiting."""

import os
import pty
import subprocess
import threading
import time
from contextlib import suppress
from statistics import mean, median

import psutil

from tests.evenings.world import simulating
from tests.session.test_throwing_in import pauses_of_a_deal
from tests.support.lan import Lan
from tests.support.processes import CODE, PROGRAM, Party


def _in_a_terminal(lan: Lan, computer: int, *arguments: object) -> tuple[psutil.Process, int]:
    """The process, and where to write its keys."""

    def read_and_forget() -> None:
        with suppress(OSError):
            while os.read(screen, 65536):
                pass

    screen, terminal = pty.openpty()
    command = [*lan.prefix(computer), "env", "TERM=xterm", *PROGRAM, *map(str, arguments)]
    process = subprocess.Popen(command, stdin=terminal, stdout=terminal)
    os.close(terminal)
    threading.Thread(target=read_and_forget, daemon=True).start()
    lan.callback(process.wait)
    lan.callback(process.kill)
    return psutil.Process(process.pid), screen


def idle_percent(lan: Lan, seconds: float = 60) -> dict[str, float]:
    """Of one core, at a table of three computers where nobody moves. The host serves phones and uses mDNS."""
    host, keys = _in_a_terminal(lan, 1, "host", "--name", "Ona", "--players", 3, *CODE)
    guests = [lan.start_on(computer, "join", "--name", "Jonas", *CODE) for computer in (2, 3)]
    time.sleep(10)  # The guests come in, and the terms are on the host's screen.
    os.write(keys, b"y")
    for guest in guests:
        guest.expect("deal")
    time.sleep(15)  # The announcements and the first notices are over.
    processes = {"the host, in a terminal": host, "a guest, in JSON": psutil.Process(guests[0].process.pid)}
    before = {name: sum(process.cpu_times()[:2]) for name, process in processes.items()}
    time.sleep(seconds)
    return {
        name: 100 * (sum(process.cpu_times()[:2]) - before[name]) / seconds
        for name, process in processes.items()
    }


def hundred_deals() -> tuple[dict[int, float], float]:
    """The host's resident megabytes after some of the deals, and then the seconds from `resume` to its turn."""
    with Party() as party:
        host, join = party.host_on_loopback("--players", 2, "--deals", 101)
        party.start(*join, *CODE, "--autoplay", "easy")
        megabytes = {}
        for deal in range(1, 101):
            host.play_until("deal_end")
            if deal in (1, 10, 100):
                megabytes[deal] = psutil.Process(host.process.pid).memory_info().rss / 1e6
        host.expect("turn")
        log, runs = _log_of(host.process.pid), []
        for _ in range(5):
            host.kill()
            began = time.monotonic()
            host = party.start("resume", log)
            host.expect("turn")
            runs.append(time.monotonic() - began)
        return megabytes, median(runs)


def _log_of(pid: int) -> str:
    return next(file.path for file in psutil.Process(pid).open_files() if file.path.endswith(".jsonl"))


def pauses(pace: str, deals: int = 40) -> tuple[float, float]:
    """The mean and the longest, in simulated seconds."""
    with simulating():
        seconds = [pauses_of_a_deal(seed, pace) for seed in range(deals)]
    return mean(seconds), max(seconds)
