"""How a deal moves on. Every function takes a public state and gives the next one.

`lay` makes a move. When it leaves nobody to move, the bout is over, and `settle` clears the table, draws
and opens the next bout. They are apart because over a network all players confirm a bout in between.
"""

from typing import TypeVar

from msgspec.structs import replace

from durnius_p2p.rules.cards import Card
from durnius_p2p.rules.legality import bout_limit, not_held, objection
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.options import HAND_SIZE, partner_of
from durnius_p2p.rules.state import State
from durnius_p2p.words import Problem

MAX_IDLE_BOUTS = 100

_T = TypeVar("_T")


class IllegalMove(Problem, ValueError):
    """The move breaks a rule, which the message names."""


def lay(state: State, move: Move) -> State:
    """Make the move for the seat whose turn it is.

    A card that has not been seen is taken to be one of the seat's hidden cards. Showing that it really is
    falls to the caller, who has either the open hand or a proof.
    """
    if reason := objection(state, move):
        raise IllegalMove(reason)
    seat = state.turn
    assert seat is not None
    for card in move.played:
        if card not in state.known[seat]:
            state = show(state, seat, card)
    state = replace(state, known=with_item(state.known, seat, state.known[seat].difference(move.played)))

    match move.kind:
        case "pass":
            return _ask(state, after=seat)
        case "take":
            return _ask(replace(state, taking=True))
        case "beat":
            attack, card = move.cards
            table = tuple((attack, card) if pair[0] == attack else pair for pair in state.table)
            state = replace(state, table=table)
            return state if state.unbeaten else _ask(state)
    state = replace(state, table=state.table + tuple((card, None) for card in move.cards))
    if move.kind == "transfer":
        state = _aim(state, seat, state.next_in(seat))
    if not state.taking:
        return replace(state, turn=state.defender)
    return state if state.count(seat) and len(state.table) < state.limit else _ask(state, after=seat)


def show(state: State, seat: int, card: Card) -> State:
    """Turn one of a seat's hidden cards into a known one. A card is in the deck once, so it shows once."""
    if not state.hidden[seat] or card in state.seen or card not in state.rules.cards:
        raise IllegalMove(not_held(card))
    return replace(
        state,
        known=with_item(state.known, seat, state.known[seat] | {card}),
        hidden=with_item(state.hidden, seat, state.hidden[seat] - 1),
    )


def throwers(state: State) -> tuple[int, ...]:
    """Who may add to this bout, in the order in which they are asked."""
    if state.rules.teams:
        allowed = {state.leader, partner_of(state.leader)}
    elif state.rules.throw_in == "neighbours":
        allowed = {state.leader, state.next_in(state.defender)}
    else:
        allowed = set(range(state.players)) - {state.defender}
    return tuple(seat for seat in state.round_from(state.leader) if seat in allowed)


def _ask(state: State, after: int | None = None) -> State:
    """Give the turn to the first thrower with cards, from the leader or after the given seat."""
    order = throwers(state) if len(state.table) < state.limit else ()
    if after in order:
        order = order[order.index(after) + 1 :]
    return replace(state, turn=next((seat for seat in order if state.count(seat)), None))


def settle(state: State) -> tuple[State, tuple[tuple[int, int], ...]]:
    """End the bout on the table. Also gives who drew which position of the deck, counted from the top."""
    cards = state.on_table
    if state.taking:
        known = with_item(state.known, state.defender, state.known[state.defender].union(cards))
        state = replace(state, known=known)
    else:
        state = replace(state, discard=state.discard.union(cards))
    state, draws = _refill(state)
    opener = state.round_after(state.target)[0] if state.taking else state.target
    state = replace(
        state,
        table=(),
        taking=False,
        out=frozenset(seat for seat in range(state.players) if not state.count(seat)),
        idle_bouts=state.idle_bouts + 1 if state.taking and not draws else 0,
    )
    durnius = _result(state)
    return (open_bout(state, opener) if durnius is None else replace(state, durnius=durnius)), draws


def _refill(state: State) -> tuple[State, tuple[tuple[int, int], ...]]:
    order = state.round_from(state.leader)
    if state.rules.refill == "defender-last":
        order = (*(seat for seat in order if seat != state.defender), state.defender)
    stock, known, hidden = state.stock, list(state.known), list(state.hidden)
    draws = []
    for seat in order:
        for _ in range(min(stock, HAND_SIZE - state.count(seat))):
            draws.append((seat, len(state.rules.cards) - stock))
            stock -= 1
            if stock < len(state.turned):
                known[seat] |= {state.turned[stock]}
            else:
                hidden[seat] += 1
    return replace(state, stock=stock, known=tuple(known), hidden=tuple(hidden)), tuple(draws)


def _result(state: State) -> tuple[int, ...] | None:
    sides = [(0, 2), (1, 3)] if state.rules.teams else [(seat,) for seat in range(state.players)]
    still_in = [side for side in sides if not state.out.issuperset(side)]
    if len(still_in) < 2:
        return still_in[0] if still_in else ()
    return () if state.idle_bouts >= MAX_IDLE_BOUTS else None


def open_bout(state: State, seat: int) -> State:
    """Give the lead to `seat`, or to whoever plays in its place."""
    if state.rules.teams:
        leader, target = _cover(state, seat), state.round_after(seat)[0]
    else:
        leader = state.next_in(seat) if seat in state.out else seat
        target = state.next_in(leader)
    return replace(_aim(state, leader, target), turn=leader)


def _aim(state: State, leader: int, target: int) -> State:
    defender = _cover(state, target)
    return replace(state, leader=leader, target=target, defender=defender, limit=bout_limit(state, defender))


def _cover(state: State, seat: int) -> int:
    return partner_of(seat) if seat in state.out else seat


def next_dealer(state: State) -> int:
    """After a deal: the durnius (of a pair, the first with cards), or after a draw the same dealer."""
    losers = set(state.durnius or ()) - state.out
    return next((seat for seat in state.round_after(state.dealer) if seat in losers), state.dealer)


def with_item(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])
