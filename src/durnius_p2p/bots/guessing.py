"""From what one seat knows to the deals it might be in.

The cards that the seat has not seen are dealt at random to the hidden places. Players shed their cheap
cards and keep the rest, so the longer a deal has run, the likelier an unseen trump or ace is in a hand
rather than in the stock.
"""

from math import exp
from random import Random

from durnius_p2p.bots.masks import HEIGHT, PLAIN, Mask, singles, to_mask
from durnius_p2p.bots.position import Position
from durnius_p2p.rules.options import HAND_SIZE
from durnius_p2p.rules.view import View


class Guesser:
    """Makes positions that agree with everything in a view."""

    def __init__(self, view: View) -> None:
        state, suit = view.state, view.state.trump_suit
        hands = [to_mask(cards, suit) for cards in state.known]
        hands[view.seat] = to_mask(view.hand, suit)
        face_up = [to_mask((card,), suit) for card in state.turned[: state.stock]]
        self._known = Position(state, hands, face_up)
        self._hidden = [0 if seat == view.seat else count for seat, count in enumerate(state.hidden)]
        unseen = singles(self._known.unseen & ~hands[view.seat])
        drawn_each = (len(state.rules.cards) - state.stock) / state.players - HAND_SIZE
        self._odds = {card: _odds_of_being_held(card, drawn_each) for card in unseen}

    def guess(self, random: Random) -> Position:
        cards = sorted(self._odds, key=lambda card: random.expovariate(self._odds[card]))
        in_hands = sum(self._hidden)
        held, stock = cards[:in_hands], cards[in_hands:]
        random.shuffle(held)
        random.shuffle(stock)
        position = self._known.copy()
        position.pile = position.pile + stock
        for seat, count in enumerate(self._hidden):
            position.hands[seat] |= sum(held.pop() for _ in range(count))
        return position


def _odds_of_being_held(card: Mask, drawn_each: float) -> float:
    """Relative to a plain queen, once each player has drawn so many cards from the stock."""
    appeal = 0.8 if card > PLAIN else 0.25 * (HEIGHT[card.bit_length()] - 6)
    return exp(appeal * min(drawn_each / 10, 1.2))
