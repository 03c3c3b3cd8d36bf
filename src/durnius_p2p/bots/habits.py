"""Two ways to play without looking ahead. They are `easy` and `normal`, and `hard` imagines with both.

`careful` gives each card a cost, in ranks, and lays the cheapest. While the stock lasts it reads only its
own hand and the cards that everyone has seen. After that it reads the other hands too, which in a bot's
position are deduced or guessed. Its numbers were tuned by two-player self-play, and then rounded.
This is the search's inner loop, which is why the sets are walked bit by bit in place.
"""

from collections.abc import Callable
from typing import TypeAlias

from durnius_p2p.bots.masks import BEATERS, HEIGHT, PLAIN, SAME_RANK, Mask, singles
from durnius_p2p.bots.position import DECLINE, Play, Position

Habit: TypeAlias = Callable[[Position], Play]


def _costs(trump_premium: int) -> tuple[int, ...]:
    return tuple(rank + trump_premium * (index > PLAIN.bit_length()) for index, rank in enumerate(HEIGHT))


_WORTH = _costs(9)
"""The lowest trump of 36 cards comes just above a plain ace."""
_RELUCTANCE = _costs(20)
"""Trumps come last, whatever else speaks for them."""
_NEVER = 1000


def cheapest(position: Position) -> Play:
    """The cheapest card that will do, except that no trump is thrown in while the stock lasts."""
    cards = position.hands[position.turn]
    if position.turn == position.roles.defender:
        cards &= BEATERS[position.unbeaten.bit_length()]
        if position.transfers and (passing := position.transferable()):
            passing &= -passing
            if not cards & (passing - 1):
                return -passing
    elif position.table:
        cards &= position.fitting & PLAIN if position.stock else position.fitting
    return cards & -cards


def careful(position: Position) -> Play:
    """Builds a strong hand while the stock lasts, then sheds it in the order hardest to answer."""
    hand = position.hands[position.turn]
    if position.turn == position.roles.defender:
        return _defend(position, hand)
    if not position.stock:
        return _attack_in_ending(position, hand)
    return _throw_in(position, hand) if position.table else _lead(hand)


def _lead(hand: Mask) -> Play:
    """A low card, and rather one whose rank can be thrown in again."""
    plain = cards = hand & PLAIN
    best, least = hand & -hand, _NEVER
    while cards:
        card = cards & -cards
        index = card.bit_length()
        cost = HEIGHT[index] - 3 * (plain & SAME_RANK[index]).bit_count()
        if cost < least:
            best, least = card, cost
        cards &= ~SAME_RANK[index]
    return best


def _throw_in(position: Position, hand: Mask) -> Play:
    """Give a taker nothing above a queen. Otherwise press harder as the stock runs down."""
    cards = hand & position.fitting
    card = cards & -cards
    too_dear = 7 if position.taking else 17 - position.stock / 2
    return card if _WORTH[card.bit_length()] < too_dear else DECLINE


def _defend(position: Position, hand: Mask) -> Play:
    """Transfer if that is cheap; else beat without offering a new rank; take if a trump is worth more."""
    unbeaten, stock = position.unbeaten, position.stock
    passing = position.transferable() if position.transfers else 0
    passing &= -passing
    if passing & PLAIN:
        return -passing
    cards = hand & BEATERS[unbeaten.bit_length()]
    if not cards or (unbeaten & (unbeaten - 1) and not _can_beat_all(hand, unbeaten)):
        return -passing
    best = cards & -cards
    if cards != best:
        threats = 0
        for seat in position.roles.throwers:
            threats |= position.hands[seat]
        best = _safest(position, hand, cards, threats & position.shown if stock else threats)
    if best <= PLAIN:
        return best
    if passing:
        return -passing
    for_taking = 2 * HEIGHT[best.bit_length()] + 5 * stock + 3.5 * _WORTH[unbeaten.bit_length()]
    return DECLINE if stock and for_taking > 50 + 4 * position.table.bit_count() else best


def _can_beat_all(hand: Mask, attacks: Mask) -> bool:
    for attack in reversed(singles(attacks)):
        cards = hand & BEATERS[attack.bit_length()]
        if not cards:
            return False
        hand ^= cards & -cards
    return True


def _safest(position: Position, hand: Mask, cards: Mask, threats: Mask) -> Mask:
    """The card to beat with: a low one, of a rank that the throwers lack."""
    best, least = 0, _NEVER
    while cards:
        card = cards & -cards
        cards ^= card
        index = card.bit_length()
        rank = SAME_RANK[index]
        if position.stock:
            cost = _RELUCTANCE[index] + (5 if rank & threats else 0) - (2 if card & position.fitting else 0)
        else:
            cost = _WORTH[index] + (8 if rank & threats else 0) + 2 * (rank & hand).bit_count()
        if cost < least:
            best, least = card, cost
    return best


def _attack_in_ending(position: Position, hand: Mask) -> Play:
    cards = hand & position.fitting if position.table else hand
    best = cards & -cards
    if position.taking:
        return best if best <= PLAIN or cards == hand else DECLINE
    defence = position.hands[position.roles.defender]
    return best if cards == best else _most_awkward(hand, cards, defence)


def _most_awkward(hand: Mask, cards: Mask, defence: Mask) -> Mask:
    """The card to attack with: one that cannot be beaten, or whose answer lets another be thrown in."""
    best, least = 0, _NEVER
    while cards:
        card = cards & -cards
        cards ^= card
        index = card.bit_length()
        rank = SAME_RANK[index]
        cost = _RELUCTANCE[index] + (5 if rank & defence else 0)
        if answers := BEATERS[index] & defence:
            if SAME_RANK[(answers & -answers).bit_length()] & (hand ^ card):
                cost -= 10
        else:
            rest = hand & ~rank
            one_lead_left = not rest & ~SAME_RANK[rest.bit_length()]
            cost -= 12 + 24 * (defence.bit_count() <= 2) + 36 * one_lead_left
        if cost < least:
            best, least = card, cost
    return best
