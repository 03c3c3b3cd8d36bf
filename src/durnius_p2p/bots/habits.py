"""Ways to play without looking ahead. `easy` is `cheapest`, `normal` is `careful`, and `hard` imagines others.

`careful` gives each card a cost, in ranks, and lays the cheapest. It reads only its own hand and the cards
that everyone has seen, until two players are left without a stock: then each can deduce the other's hand.
This is the search's inner loop, which is why the sets are walked bit by bit in place.
"""

from collections.abc import Callable
from typing import TypeAlias

from durnius_p2p.bots.masks import BEATERS, HEIGHT, PLAIN, SAME_RANK, SAME_SUIT, Mask, singles
from durnius_p2p.bots.position import DECLINE, FLASH, Play, Position
from durnius_p2p.bots.weights import CROWD_ATTACK, CROWD_DEFENCE, DUEL_ATTACK, DUEL_DEFENCE, Defence

Habit: TypeAlias = Callable[[Position], Play]

_NEVER = 1000
_UP_TO_QUEEN = PLAIN >> 2 * 3
"""Plain cards but kings and aces, which would only strengthen the one opponent who takes them."""
_LONG_STOCK = 24
"""A longer stock than this makes a trump no dearer."""
_LAST_DRAWS = 3
"""With no more cards than this in the stock, it is worth a trump to make the defender take."""
_KNOWN_THROW_IN = 14
"""The cost of beating with a rank that an attacker is known to hold."""


def cheapest(position: Position) -> Play:
    """The cheapest card that will do, except that no trump is thrown in while the stock lasts."""
    if not position.stock and position.table and position.turn != position.roles.defender:
        cards = position.hands[position.turn] & position.fitting
        return cards & -cards
    return hoarding(position)


def hoarding(position: Position) -> Play:
    """The cheapest card that will do, except that no trump is ever thrown in."""
    cards = position.hands[position.turn]
    if position.turn == position.roles.defender:
        cards &= BEATERS[position.unbeaten.bit_length()]
        passing = _pass_on(position) if position.transfers else DECLINE
        if passing and (-passing & FLASH or not cards & (-passing - 1)):
            return passing
    elif position.table:
        cards &= position.fitting & PLAIN
    return cards & -cards


def careful(position: Position) -> Play:
    """Builds a strong hand while the stock lasts, then sheds it in the order hardest to answer."""
    hand = position.hands[position.turn]
    if position.turn == position.roles.defender:
        return _defend(position, hand)
    if position.stock or position.taking:
        return _throw_in(position, hand) if position.table else _lead(hand)
    return _attack_in_ending(position, hand)


def _pass_on(position: Position) -> Play:
    """The best way to pass the attack on, if any: with a plain card, by a flash, or else with a trump."""
    cards = position.transferable()
    if not cards & PLAIN and (trump := position.flashable()):
        return -(FLASH | trump)
    return -(cards & -cards)


def _unknown(position: Position, hand: Mask) -> Mask:
    """The cards that the player with this hand cannot place."""
    if position.roles.duel and position.stock <= 1:
        return 0
    return position.unseen & ~(hand | position.table)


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
    """While the stock lasts, or once the defender takes: a low card, and seldom a trump.

    Among several players it is rather one of a long suit.
    """
    cards = hand & position.fitting
    best = cards & -cards
    if best > PLAIN:
        if position.taking:
            return best if cards == hand and not position.stock else DECLINE
        gains_the_lead = position.turn == position.roles.after_defender
        return best if gains_the_lead and position.stock <= _LAST_DRAWS else DECLINE
    if position.roles.duel:
        return DECLINE if best > _UP_TO_QUEEN and position.taking and position.stock else best
    cards &= PLAIN
    least = _NEVER
    while cards:
        card = cards & -cards
        cards ^= card
        index = card.bit_length()
        cost = HEIGHT[index] - 2 * (hand & SAME_SUIT[index]).bit_count()
        if cost < least:
            best, least = card, cost
    return best


def _defend(position: Position, hand: Mask) -> Play:
    """Pass the attack on if that is cheap; else beat without offering a new rank; take to save a trump."""
    unbeaten = position.unbeaten
    passing = _pass_on(position) if position.transfers else DECLINE
    if -passing & (PLAIN | FLASH):
        return passing
    cards = hand & BEATERS[unbeaten.bit_length()]
    if not cards or (unbeaten & (unbeaten - 1) and not _can_beat_all(hand, unbeaten)):
        return passing
    if cards <= PLAIN and not cards & (cards - 1):
        return cards
    weights = DUEL_DEFENCE if position.roles.duel else CROWD_DEFENCE
    best, cost = _safest(position, hand, cards, weights)
    if cards & PLAIN:
        return best
    return passing or (DECLINE if cards != hand and cost > _cost_of_taking(position, hand, weights) else best)


def _can_beat_all(hand: Mask, attacks: Mask) -> bool:
    for attack in reversed(singles(attacks)):
        cards = hand & BEATERS[attack.bit_length()]
        if not cards:
            return False
        hand ^= cards & -cards
    return True


def without_dear_trumps(cards: Mask) -> Mask:
    """The plain cards of a set, and the lowest of the others."""
    trumps = cards & ~PLAIN
    return cards & PLAIN | trumps & -trumps


def _safest(position: Position, hand: Mask, cards: Mask, weights: Defence) -> tuple[Mask, float]:
    """The card to beat with, and its cost: a low one, of a rank that the attackers lack."""
    stock = position.stock
    if stock:
        cards = without_dear_trumps(cards)
    trump_cost = 16 + 1.4 * min(stock, _LONG_STOCK) if stock else weights.trump_in_ending
    unknown = known = 0
    if position.room:
        unknown = _unknown(position, hand) & ~position.fitting
        for seat in position.roles.throwers:
            known |= position.hands[seat]
        known &= ~(unknown | position.fitting)
    best, least = 0, float(_NEVER)
    while cards:
        card = cards & -cards
        cards ^= card
        index = card.bit_length()
        rank = SAME_RANK[index]
        cost: float = HEIGHT[index] + weights.breaking_a_pair * (rank & hand ^ card).bit_count()
        cost += _KNOWN_THROW_IN if rank & known else weights.unseen_of_rank * (rank & unknown).bit_count()
        if card > PLAIN:
            cost += trump_cost
        if not stock and weights.last_rank_left and _is_one_rank(hand & ~rank):
            cost -= weights.last_rank_left
        if cost < least:
            best, least = card, cost
    return best, least


def _cost_of_taking(position: Position, hand: Mask, weights: Defence) -> float:
    cost = weights.take_per_card * position.table.bit_count()
    if not position.stock:
        return cost + weights.take_in_ending
    return (
        cost
        + weights.take
        + 0.4 * min(position.stock, _LONG_STOCK)
        + weights.take_per_free_place * position.room
        - 1.5 * HEIGHT[position.unbeaten.bit_length()]
        - weights.take_per_trump * (position.table & ~PLAIN).bit_count()
        - weights.take_per_card_held * hand.bit_count()
    )


def _is_one_rank(cards: Mask) -> bool:
    return not cards & ~SAME_RANK[cards.bit_length()]


def _attack_in_ending(position: Position, hand: Mask) -> Play:
    """A trump is thrown in only to go out, or by the side that would lead if the defender took."""
    cards = hand & position.fitting if position.table else hand
    best = cards & -cards
    if cards != best:
        best = _most_awkward(position, hand, cards)
    if best <= PLAIN or cards == hand:
        return best
    return best if position.turn == position.roles.after_defender or position.seating.rules.teams else DECLINE


def _most_awkward(position: Position, hand: Mask, cards: Mask) -> Mask:
    """The card to attack with: one that cannot be beaten, or whose answer lets another be thrown in."""
    weights = DUEL_ATTACK if position.roles.duel else CROWD_ATTACK
    defence = position.hands[position.roles.defender]
    unknown = _unknown(position, hand)
    known = defence & ~unknown
    possible = known if known == defence else known | unknown
    best, least = 0, _NEVER
    while cards:
        card = cards & -cards
        cards ^= card
        index = card.bit_length()
        rank = SAME_RANK[index]
        answers = BEATERS[index] & possible
        cost = HEIGHT[index] + (3 if rank & known else 0)
        if card > PLAIN:
            cost += weights.trump
        else:
            cost -= (hand & SAME_SUIT[index]).bit_count() + (0 if answers & PLAIN else weights.needs_a_trump)
        if not answers:
            cost -= weights.unbeatable + (weights.stops_a_finish if defence.bit_count() <= 2 else 0)
            if _is_one_rank(hand & ~rank):
                cost -= weights.keeps_the_last_lead
        elif SAME_RANK[(answers & known & -(answers & known)).bit_length()] & (hand ^ card):
            cost -= weights.answer_fits
        if cost < least:
            best, least = card, cost
    return best
