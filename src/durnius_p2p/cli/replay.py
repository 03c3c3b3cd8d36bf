"""`replay`: as JSON records, as plain text, or in the viewer."""

from argparse import Namespace
from pathlib import Path

from durnius_p2p.cli import screen, viewer
from durnius_p2p.cli.logs import latest_log, with_progress
from durnius_p2p.cli.printer import Printer
from durnius_p2p.cli.status import Status, status_of
from durnius_p2p.table import archive, narration, replay, report
from durnius_p2p.table.archive import PastDeal
from durnius_p2p.storage.home import Home
from durnius_p2p.ui.output import write_json
from durnius_p2p.ui.text import replay_position


def run(options: Namespace, out: Printer) -> Status:
    path = options.file or latest_log()
    if options.json:
        return _print_records(path, out)
    if screen.choose_ui(options.ui, Home()) != "text":
        return viewer.view(path, options, out)
    opened = viewer.load_at(path, options)
    if options.move is not None:
        out.tell(*replay_position(opened.page()))
    else:
        for number in [options.deal] if options.deal else range(1, len(opened.deals) + 1):
            _print_deal(opened, number, out)
    for fault in opened.faults:
        out.warn(fault)
    if opened.verdict:
        out.tell(report.headline(opened.verdict), *filter(None, [opened.verdict.reason]))
    return viewer.status_of_viewer(opened)


def _print_deal(opened: replay.Viewer, number: int, out: Printer) -> None:
    deal = opened.deals[number - 1]
    opened.go(number, 0)
    out.tell(*replay_position(opened.page()))
    for at, ((seat, move), frame) in enumerate(zip(opened.moves, opened.frames[1:], strict=True), 1):
        out.tell(
            f"{at:4}. {out.words(narration.deed(deal.names[seat], move)):<36} [{narration.cards(frame.hands[seat])}]"
        )
    if deal.record.illegal:
        out.tell(replay.illegal_move(deal))
    out.tell(narration.deal_result(number, deal.names, deal.record.durnius), "")


def _print_records(path: Path, out: Printer) -> Status:
    def write(deal: PastDeal) -> None:
        write_json(deal.record.to_json())

    if archive.is_log(path):
        verdict = archive.deals_of_log(with_progress(path), write)
        if verdict.reason:
            out.warn(verdict.reason)
        return status_of([verdict.verdict])
    status = Status.DONE
    for found in archive.deals_of_records(path):
        if isinstance(found, PastDeal):
            write(found)
            status = max(status, Status.VIOLATION if found.record.illegal else Status.DONE)
        else:
            out.warn(found)
            status = Status.DAMAGED
    return status
