"""`history`: past matches, the latest first."""

from argparse import Namespace

from msgspec import to_builtins

from durnius_p2p.cli.printer import Printer
from durnius_p2p.cli.status import Status
from durnius_p2p.storage.home import Home
from durnius_p2p.table.report import describe_match
from durnius_p2p.ui.output import write_json
from durnius_p2p.words import printable, say


def run(options: Namespace, out: Printer) -> Status:
    history = Home().history()
    for past in history:
        if options.json:
            write_json(to_builtins(past))
        else:
            out.tell(describe_match(past), "    " + printable(past.log, 500))
    if not (history or options.json):
        out.tell(say("No match has been played yet."))
    return Status.DONE
