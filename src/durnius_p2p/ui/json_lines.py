"""`--ui json`: one event a line out, one move a line in. docs/bots.md is its contract."""

from typing import Any

import trio

from durnius_p2p.table import events
from durnius_p2p.app.desk import Desk
from durnius_p2p.screens.scene import Notice
from durnius_p2p.ui.input import Input
from durnius_p2p.ui.output import write_json


def as_json(event: events.Event) -> dict[str, Any]:
    match event:
        case events.Hosting(code, port):
            return {"event": "hosting", "code": code, "port": port}
        case events.Seated(seat, players, seal):
            return {"event": "seated", "seat": seat, "players": players, "seal": seal}
        case events.Dealt(deal, view):
            return {
                "event": "deal",
                "deal": deal,
                "dealer": view.state.dealer,
                "trump": view.trump,
                "hand": view.hand,
            }
        case events.Turn(deal, view):
            return {
                "event": "turn",
                "deal": deal,
                "seat": view.seat,
                "hand": view.hand,
                "trump": view.trump,
                "stock": view.stock,
                "counts": view.counts,
                "table": view.table,
                "defender": view.defender,
                "taking": view.taking,
                "legal": [str(move) for move in view.legal],
            }
        case events.Rejected(reason):
            return {"event": "rejected", "message": str(reason)}
        case events.Moved(seat, move):
            return {"event": "move", "seat": seat, "move": str(move)}
        case events.DealEnded(deal, durnius):
            return {"event": "deal_end", "deal": deal, "durnius": durnius}
        case events.Verified(deal):
            return {"event": "verified", "deal": deal}
        case events.Ended(log, verdict, reason):
            return {"event": "end", "log": log, "verdict": verdict, "reason": reason and str(reason)}
        case Notice(text):
            return {"event": "notice", "message": str(text)}


class JsonLines:
    """Moves that come early wait for their turn. When the input has ended and all are used, we leave."""

    def __init__(self, desk: Desk, reads: bool) -> None:
        self._desk, self._reads = desk, reads
        self._input = Input()
        self._move_wanted = False
        desk.wants_scenes = False
        desk.listeners.append(self._on_event)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            if self._reads:
                nursery.start_soon(self._input.run, self._feed)
            await self._desk.until_closed()
            nursery.cancel_scope.cancel()

    def _on_event(self, event: events.Event) -> None:
        if not write_json(as_json(event)):
            self._desk.choose("quit now")
        if isinstance(event, events.Turn):
            self._move_wanted = True
            self._feed()

    def _feed(self) -> None:
        lines = self._input.lines
        while lines and (self._move_wanted or not lines[0]):
            if line := lines.popleft():
                self._move_wanted = False
                self._desk.choose(f"move {line}")
        if self._input.ended and not lines:
            self._desk.choose("quit eof")
