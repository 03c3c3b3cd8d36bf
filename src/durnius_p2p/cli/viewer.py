"""The replay viewer, in the terminal or the browser."""

from argparse import Namespace
from pathlib import Path

from durnius_p2p.cli import screen
from durnius_p2p.cli.printer import Printer
from durnius_p2p.cli.status import Status, status_of
from durnius_p2p.table import replay
from durnius_p2p.storage.home import Home
from durnius_p2p.problems import Misuse
from durnius_p2p.table.stage import Stage
from durnius_p2p.words import say


def load_at(path: Path, options: Namespace, as_log: bool = False) -> replay.Viewer:
    """At the deal and move that were asked for."""
    viewer = replay.load(path, as_log)
    if options.deal and options.deal > len(viewer.deals):
        raise Misuse(
            say("There is no deal {deal}: the last is {last}.", deal=options.deal, last=len(viewer.deals))
        )
    if options.deal or options.move:
        viewer.go(options.deal or 1, options.move or 0)
    return viewer


def status_of_viewer(viewer: replay.Viewer) -> Status:
    if viewer.verdict:
        return status_of([viewer.verdict.verdict])
    if viewer.faults:
        return Status.DAMAGED
    return Status.VIOLATION if any(deal.record.illegal for deal in viewer.deals) else Status.DONE


def view(path: Path, options: Namespace, out: Printer, as_log: bool = False) -> Status:
    home, viewer = Home(), load_at(path, options, as_log)

    async def browse(stage: Stage) -> None:
        await replay.browse(stage, viewer, from_menu=False)

    screen.perform(browse, screen.choose_ui(options.ui, home), reads=True, home=home, out=out)
    return status_of_viewer(viewer)
