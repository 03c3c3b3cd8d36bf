"""A past deal, position by position."""

from typing import NamedTuple

from durnius_p2p.analysis.deals import PastDeal, open_game
from durnius_p2p.rules import engine
from durnius_p2p.rules.cards import Card, by_worth
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.records import Record
from durnius_p2p.rules.state import State


class Position(NamedTuple):
    moves_made: int
    state: State
    hands: tuple[tuple[Card, ...], ...]
    """In a deal that was never opened, only the cards that everyone has seen."""
    bout: State | None = None
    """The bout that has just been cleared away, if this is the position after its pick-up and draw."""
    drawers: tuple[int, ...] = ()
    """Who drew each card after that bout, in order."""


def moves_of(record: Record) -> list[tuple[int, Move]]:
    """The legal ones, each with the seat that made it."""
    return [(seat, Move.parse(text)) for seat, text in zip(record.seats, record.moves, strict=False)]


def positions_of(deal: PastDeal) -> list[Position]:
    """Before the first move, after each move, and again after each bout has been cleared away."""
    game, state = open_game(deal.record), deal.opening

    def hands(played: tuple[Card, ...] = ()) -> tuple[tuple[Card, ...], ...]:
        held = game.hands if game else state.known
        return tuple(by_worth(set(hand).difference(played), state.trump_suit) for hand in held)

    positions = [Position(0, state, hands())]
    for number, (_, move) in enumerate(moves_of(deal.record), 1):
        state = engine.lay(state, move)
        positions.append(Position(number, state, hands(move.played)))
        if game:
            game.play(move)
        if state.turn is None:
            bout = state
            state, draws = engine.settle(bout)
            if move.kind == "concede":  # Nothing is picked up or drawn.
                positions[-1] = Position(number, state, hands())
            else:
                positions.append(Position(number, state, hands(), bout, tuple(seat for seat, _ in draws)))
    return positions
