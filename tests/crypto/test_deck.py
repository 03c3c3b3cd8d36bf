from collections import Counter
from itertools import product
from random import Random

import pytest

from durnius_p2p.crypto import deck
from durnius_p2p.crypto.group import BadEncoding, G, add
from tests.crypto.dealing import CARDS, SEED, SEEDS, Y, decks, without_masks

NAMES = deck.cards_by_point(CARDS)


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_all_keys_together_open_every_card_once_in_the_order_that_the_seeds_give():
    cards = CARDS
    for seed in SEEDS:
        cards = [cards[j] for j in deck.permutation(seed, len(cards))]
    assert [NAMES[without_masks(card, SEEDS)] for card in decks()[-1]] == cards
    assert sorted(cards) == sorted(CARDS)


def test_a_shuffle_leaves_no_point_by_which_a_card_could_be_followed():
    points = [point for cards in decks()[1:] for card in cards for point in card]
    assert len(set(points)) == len(points)


def test_a_revealed_seed_gives_the_same_shuffle_again():
    assert deck.redo_shuffle(decks()[0], Y, SEED) == decks()[1]


@pytest.mark.parametrize("honest_place", range(3))
def test_every_order_is_as_likely_when_only_one_player_shuffles_honestly(honest_place):
    """The others always shuffle the same way. Three real cards, so that all six orders can be counted."""
    random, orders = Random(honest_place), Counter()
    for _ in range(300):
        seeds = [random.randbytes(32) if place == honest_place else SEEDS[place] for place in range(3)]
        joint_key = add(map(deck.public_key, seeds))
        cards = deck.starting_deck(CARDS[:3], joint_key)
        for seed in seeds:
            cards = deck.shuffle(cards, joint_key, seed)
        orders[tuple(NAMES[without_masks(card, seeds)] for card in cards)] += 1
    assert len(orders) == 6
    assert chi_squared(orders, list(orders)) < 20.5  # One in a thousand, with 5 degrees of freedom.


def test_every_card_of_a_full_deck_is_as_likely_in_every_position():
    random, counts = Random(0), Counter()
    for _ in range(3600):
        counts.update(enumerate(deck.permutation(random.randbytes(32), 36)))
    # The mean is 36 · 35 and the standard deviation about 51.
    assert 1090 < chi_squared(counts, list(product(range(36), repeat=2))) < 1430


def test_a_deck_reads_back_unless_two_cards_share_a_mask():
    cards = decks()[1]
    assert deck.decode_deck(deck.encode_cards(cards), 24) == cards
    with pytest.raises(BadEncoding):
        deck.decode_deck(deck.encode_cards((deck.Masked(cards[1].A, G), *cards[1:])), 24)
