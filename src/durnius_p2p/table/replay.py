"""Stepping through past deals with all hands open."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio

from durnius_p2p.protocol.audit import Report
from durnius_p2p.rules import engine
from durnius_p2p.rules.cards import Card, by_worth
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.state import State
from durnius_p2p.table import archive, keyboard, narration, report
from durnius_p2p.table.archive import PastDeal
from durnius_p2p.screens.board import bare_board, with_cards
from durnius_p2p.storage.files import chunks
from durnius_p2p.problems import Unreadable
from durnius_p2p.screens.scene import Action, Board, DealSummary, Replay
from durnius_p2p.table.stage import BACK, LANGUAGE, QUIT, Stage
from durnius_p2p.words import Phrase, Text, say


class Frame(NamedTuple):
    state: State
    hands: tuple[tuple[Card, ...], ...]


def _moves_of(deal: PastDeal) -> list[tuple[int, Move]]:
    """The legal ones."""
    return [
        (seat, Move.parse(text)) for seat, text in zip(deal.record.seats, deal.record.moves, strict=False)
    ]


def _frames(deal: PastDeal, moves: list[tuple[int, Move]]) -> list[Frame]:
    """The deal before its first move and after each. A bout's last cards are still on the table."""
    game, state = archive.open_game(deal.record), deal.opening

    def frame(state: State, played: tuple[Card, ...] = ()) -> Frame:
        hands = game.hands if game else state.known
        return Frame(state, tuple(by_worth(set(hand).difference(played), state.trump_suit) for hand in hands))

    found = [frame(state)]
    for _, move in moves:
        state = engine.lay(state, move)
        found.append(frame(state, move.played))
        if game:
            game.play(move)
        if state.turn is None:
            state, _ = engine.settle(state)
    if deal.record.durnius is not None:
        found[-1] = frame(state)
    return found


class Viewer:
    """A position in a file's deals."""

    def __init__(self, deals: list[PastDeal], verdict: Report | None, faults: list[Phrase]) -> None:
        self.deals, self.verdict, self.faults = deals, verdict, faults
        self._deal = self._move = 0
        self.moves: list[tuple[int, Move]] = []
        self.frames: list[Frame] = []
        """Both of the deal that is open."""
        score: list[int] = []
        summaries = []
        for number, deal in enumerate(deals, 1):
            score += [0] * (deal.record.players - len(score))
            score = [losses + (seat in (deal.record.durnius or ())) for seat, losses in enumerate(score)]
            summaries.append(
                DealSummary(narration.deal_result(number, deal.names, deal.record.durnius), tuple(score))
            )
        self._summaries = tuple(summaries)
        if verdict and verdict.verdict == "violation":
            self.go(len(deals), 10**6)
        else:
            self.go(1, 0)

    def go(self, deal: int, move: int) -> None:
        """As near as there is."""
        if self.deals:
            deal = max(1, min(deal, len(self.deals)))
            if deal != self._deal:
                self._deal, self.moves = deal, _moves_of(self.deals[deal - 1])
                self.frames = _frames(self.deals[deal - 1], self.moves)
            self._move = max(0, min(move, len(self.frames) - 1))

    def handle(self, word: str, rest: str) -> bool:
        number = int((keyboard.digits(rest) or "0")[:9])
        places = {
            "deal": (number, 0),
            "move": (self._deal, number),
            "next": (self._deal, self._move + 1),
            "previous": (self._deal, self._move - 1),
            "next-deal": (self._deal + 1, 0),
            "previous-deal": (self._deal - 1, 0),
        }
        if word in places:
            self.go(*places[word])
        return word in places

    def page(self) -> Replay:
        deal, verdict = self.deals[self._deal - 1] if self.deals else None, self.verdict
        moves = tuple(narration.deed(deal.names[seat], move) for seat, move in self.moves) if deal else ()
        return Replay(
            verdict=verdict.verdict if verdict else None,
            headline=report.headline(verdict)
            if verdict
            else say("Game records: open deals, with no proofs."),
            report=tuple(report.explain(verdict)) if verdict else tuple(self.faults[:5]),
            offence=report.offence(verdict) if verdict else (),
            names=max((one.names for one in self.deals), key=len, default=()),
            deals=self._summaries,
            deal=self._deal,
            move=self._move,
            moves=moves,
            board=self._board(deal, moves) if deal else None,
        )

    def _board(self, deal: PastDeal, moves: tuple[Text, ...]) -> Board:
        record, (state, hands) = deal.record, self.frames[self._move]
        title = say("Deal {deal} of {deals}", deal=self._deal, deals=len(self.deals))
        board = bare_board(title, self._deal, record.rules, deal.names, record.dealer)
        board = with_cards(board, state, self.moves[: self._move])
        scored = self._deal - (state.durnius is None)
        score = (*(self._summaries[scored - 1].score if scored else ()), *[0] * record.players)
        players = tuple(
            replace(player, open_hand=hands[seat], awaited=seat == state.turn, score=score[seat])
            for seat, player in enumerate(board.players)
        )
        status = moves[self._move - 1] if self._move else say("The cards are dealt.")
        if record.illegal and self._move == len(moves):
            status = illegal_move(deal)
        return replace(board, players=players, status=status)


def illegal_move(deal: PastDeal) -> Phrase:
    return say(
        "Move {move} is illegal: {reason}", move=len(deal.record.seats) + 1, reason=deal.record.illegal or ""
    )


def load(path: Path, as_log: bool = False) -> Viewer:
    """Raises Unreadable if there is nothing to show."""
    deals: list[PastDeal] = []
    if as_log or archive.is_log(path):
        verdict = archive.deals_of_log(partial(chunks, path), deals.append)
        if verdict.chain is None and verdict.reason and not as_log:
            raise Unreadable(verdict.reason)
        return Viewer(deals, verdict, [])
    found = list(archive.deals_of_records(path))
    deals, faults = (
        [one for one in found if isinstance(one, PastDeal)],
        [one for one in found if isinstance(one, Phrase)],
    )
    if not deals:
        raise Unreadable(faults[0])
    return Viewer(deals, None, faults)


async def open_viewer(stage: Stage, path: Path) -> Viewer:
    work = partial(trio.to_thread.run_sync, load, path, abandon_on_cancel=True)
    return await stage.busy(say("Replay"), say("Checking the log…"), work)


async def browse(stage: Stage, viewer: Viewer, from_menu: bool) -> None:
    """Until the player goes back or quits, which raises Back or Quit."""
    steps = (
        Action("next", say("Next move"), ".", primary=True),
        Action("previous", say("Previous move"), ","),
        Action("next-deal", say("Next deal"), "]"),
        Action("previous-deal", say("Previous deal"), "["),
    )
    actions = (*(steps if viewer.deals else ()), LANGUAGE, BACK if from_menu else QUIT)
    while True:
        word, rest = await stage.ask(viewer.page(), actions)
        if not viewer.handle(word, rest):
            stage.puzzled(word)
