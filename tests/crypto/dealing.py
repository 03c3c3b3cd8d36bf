"""Three players' keys and shuffles, without a chain."""

from functools import cache

from durnius_p2p.crypto import deck
from durnius_p2p.crypto.group import add, public_sum
from durnius_p2p.rules.options import Rules

CARDS = Rules(deck=24).cards
SEEDS = (b"o" * 32, b"j" * 32, b"r" * 32)
SEED, OTHER_SEED = SEEDS[:2]
X, OTHER_X = deck.public_key(SEED), deck.public_key(OTHER_SEED)
Y = add(map(deck.public_key, SEEDS))
CONTEXT, OTHER_CONTEXT = b"this step", b"that step"


@cache
def decks():
    """The starting deck, then each player's output."""
    made = [deck.starting_deck(CARDS, Y)]
    for seed in SEEDS:
        made.append(deck.shuffle(made[-1], Y, seed))
    return made


def without_masks(card, seeds):
    return add((card[1], public_sum(*((-deck.secret_key(seed), card[0]) for seed in seeds))))


def hand():
    """The first player's six cards face down, what they are, and the cards that are elsewhere."""
    dealt = tuple(deck.Dealt(card.A, without_masks(card, SEEDS[1:])) for card in decks()[-1][:6])
    points = [without_masks(card, SEEDS) for card in decks()[-1]]
    return dealt, points[:6], points[6:]
