"""Replays and verdicts, in the terminal or the browser."""

from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from durnius_p2p.analysis.cases import Log
from durnius_p2p.cli.logs import with_progress
from durnius_p2p.cli.printer import Printer
from durnius_p2p.cli.screen import choose_ui, show_screen
from durnius_p2p.cli.status import Status, status_of
from durnius_p2p.problems import Misuse, Unreadable
from durnius_p2p.screens import replay
from durnius_p2p.screens.replay import Opened
from durnius_p2p.storage.home import Home
from durnius_p2p.words import say


def load_at(file: Log, deal: int | None, move: int | None, home: Home) -> Opened:
    """At the deal and move that were asked for."""
    (opened,) = with_progress(replay.load(home, file))
    report = opened.judgement.case.report if opened.judgement else None
    if report and report.chain is None and report.reason:
        raise Unreadable(report.reason)
    last = len(opened.viewer.deals)
    if deal and deal > last:
        raise Misuse(say("There is no deal {deal}: the last is {last}.", deal=deal, last=last))
    if deal or move is not None:
        opened.viewer.go(deal or 1, move or 0)
    return opened


def status_of_opened(opened: Opened) -> Status:
    if opened.judgement:
        return status_of([opened.judgement.case.report.verdict])
    if opened.faults:
        return Status.DAMAGED
    return Status.VIOLATION if any(deal.record.illegal for deal in opened.viewer.deals) else Status.DONE


def view_matches(logs: Sequence[Log], options: Namespace, home: Home, out: Printer) -> Status:
    ui = choose_ui(options.ui, home)
    matches = with_progress(replay.load_matches(home, logs))
    show_screen(partial(replay.show, opened=matches), ui, out)
    return status_of(one.judgement.case.report.verdict for one in matches if one.judgement)
