"""A nonce that repeats, or that anyone can work out, gives the deal key away."""

import pytest

from durnius_p2p.crypto import deck, denial_proof, hashing, hold_proof, key_proof, share_proof, shuffle_proof
from durnius_p2p.crypto.group import ORDER, decode
from tests.crypto.dealing import CONTEXT, OTHER_CONTEXT, OTHER_SEED, SEED, X, Y, decks, hand

DEALT, HELD, ELSEWHERE = hand()
CARDS = decks()[-1][:4]
SHUFFLED = deck.shuffle(CARDS, Y, SEED)
STATEMENTS = {
    key_proof: ({}, {}),
    share_proof: ({"deck": CARDS, "positions": [0, 1]}, {"deck": SHUFFLED, "positions": [0, 2]}),
    hold_proof: ({"dealt": DEALT, "M": HELD[0], "j": 0}, {"dealt": DEALT[:5], "M": HELD[1]}),
    denial_proof: (
        {"dealt": DEALT[:1], "cards": ELSEWHERE[:1]},
        {"dealt": DEALT[1:2], "cards": ELSEWHERE[1:2]},
    ),
    shuffle_proof: (
        {"Y": Y, "before": CARDS, "after": SHUFFLED},
        {"Y": X, "before": SHUFFLED, "after": CARDS},
    ),
}
"""For each prover, its arguments, and another value for each part of its statement."""


@pytest.fixture
def drawn(monkeypatch):
    """The seed and the nonces of each call to `hashing.nonces`."""
    calls, nonces = [], hashing.nonces

    def noted(seed, *rest):
        calls.append((seed, nonces(seed, *rest)))
        return list(calls[-1][1])

    monkeypatch.setattr(hashing, "nonces", noted)
    return calls


@pytest.mark.parametrize("prover", STATEMENTS, ids=lambda module: module.__name__)
def test_nonces_come_from_the_secret_seed_and_change_with_any_part_of_the_statement(prover, drawn):
    statement, others = STATEMENTS[prover]
    changes = [{}, *({part: value} for part, value in {"context": OTHER_CONTEXT, **others}.items())]
    for change in changes:
        prover.prove(**{"context": CONTEXT, "seed": SEED, **statement, **change})
    assert [seed for seed, _ in drawn] == [SEED] * len(changes)
    numbers = [number for _, nonces in drawn for number in nonces]
    assert len(set(numbers)) == len(numbers)


def test_nonces_change_with_the_seed_and_with_the_kind_of_proof():
    draws = [
        hashing.nonces(seed, label, b"statement", 2)
        for seed in (SEED, OTHER_SEED)
        for label in ("key", "hold")
    ]
    assert len({number for draw in draws for number in draw}) == 8


def test_two_share_proofs_do_not_give_the_key_away():
    """With one nonce in both, x would be (z - z') / (c' - c)."""
    proofs = b"".join(share_proof.prove(CONTEXT, CARDS, [position], SEED)[1] for position in (0, 1))
    _, (c, z, other_c, other_z) = decode(proofs, scalars=4)
    assert (z - other_z) * pow(other_c - c, -1, ORDER) % ORDER != deck.secret_key(SEED)
