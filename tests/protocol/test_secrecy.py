"""Two of three players pool their secrets and everything in the log."""

from itertools import combinations

import pytest

from durnius_p2p.crypto import deck
from durnius_p2p.crypto.group import POINT_BYTES, add, decode, negate, public_sum
from durnius_p2p.protocol import lines
from durnius_p2p.rules.options import Rules
from tests.support.memory import MemoryTable

RULES = Rules(first="lowest-card")
NAMES = deck.cards_by_point(RULES.cards)


@pytest.fixture(scope="module")
def table():
    table = MemoryTable(players=3, rules=RULES)
    return table.play(until=lambda match: match.kind == "move" and len(match.deal.dealt[0]) > 6)


def published_shares(table, seat):
    bodies = [line.body for line in table.logs[1].lines if line.seat == seat]
    data = b"".join(body.shares for body in bodies if isinstance(body, lines.Shares))
    return decode(data, points=len(data) // POINT_BYTES)[0]


def opened_by(table, seats):
    """The positions that open with these seats' keys, and any one share that each other seat published."""
    match = table.match
    x = sum(deck.secret_key(table.seats[seat].seed(match)) for seat in seats)
    helps = [add(())]
    for seat in set(range(3)) - set(seats):
        helps = [add((so_far, negate(D))) for so_far in helps for D in published_shares(table, seat)]
    rests = [add((B, public_sum((-x, A)))) for A, B in match.deal.decks[-1]]
    return {
        at for at, rest in enumerate(rests) if rest in NAMES or any(add((rest, h)) in NAMES for h in helps)
    }


@pytest.mark.parametrize("gang", list(combinations(range(3), 2)))
def test_all_the_others_together_open_only_their_own_cards_and_the_trump(table, gang):
    deal = table.match.deal
    theirs = {card.A for seat in gang for card in deal.dealt[seat]}
    own_positions = {at for at, card in enumerate(deal.decks[-1]) if card.A in theirs}
    assert deal.game.stock > 1
    assert opened_by(table, gang) == own_positions | {35}


def test_it_is_only_the_honest_key_that_they_lack(table):
    assert opened_by(table, (0, 1, 2)) == set(range(36))


def test_no_secret_is_in_the_log_while_the_deal_lasts(table):
    match, ona = table.match, table.seats[0]
    seed = ona.seed(match)
    numbers = [deck.secret_key(seed), *deck.masks(seed, 36)]
    secrets = [table.secrets[0], seed, *(number.to_bytes(32) for number in numbers)]
    everything = repr([bytes_in(line.body) for line in table.logs[1].lines])
    assert ona.lot(match).hex() in everything
    assert not any(secret.hex() in everything for secret in secrets)


def bytes_in(body):
    values = [getattr(body, name) for name in body.__struct_fields__]
    flat = [item for value in values for item in (value if isinstance(value, tuple) else [value])]
    return [value.hex() for value in flat if isinstance(value, bytes)]


@pytest.mark.parametrize("seat", range(3))
def test_nothing_is_signed_while_one_confirm_is_missing(seat):
    table = MemoryTable(players=3, rules=Rules(deck=24)).play(until=lambda match: match.kind == "confirm")
    for other in {0, 1, 2} - {seat}:
        table.replicas[other].sign(other)
    table.deliver()
    assert [replica.duties() for replica in table.replicas] == [[n] if n == seat else [] for n in range(3)]


def test_a_revealed_seed_is_no_key_to_the_next_deal():
    table = MemoryTable(rules=Rules(deck=24), deals=2)
    match = table.play(until=lambda match: match.deal.number == 2 and match.kind == "shuffle").match
    assert set(match.previous.keys.values()).isdisjoint(match.deal.keys.values())
