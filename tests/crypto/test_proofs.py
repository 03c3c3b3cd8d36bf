import pytest

from durnius_p2p.crypto import deck, hashing, hold_proof, key_proof, share_proof
from durnius_p2p.crypto.group import G, add, decode, encode, negate, public_sum
from tests.crypto.claims import PROOFS, claims, holds
from tests.crypto.dealing import CONTEXT, OTHER_CONTEXT, SEED, X, decks, hand


@pytest.mark.parametrize("name", PROOFS)
def test_a_true_claim_is_accepted(name):
    assert holds(name, claims(name)[0])


@pytest.mark.parametrize(("name", "flaw"), [(name, flaw) for name in PROOFS for flaw in claims(name)[1]])
def test_a_false_claim_is_refused(name, flaw):
    assert not holds(name, claims(name)[1][flaw])


@pytest.mark.parametrize("name", PROOFS)
def test_every_part_of_a_proof_counts(name):
    true = claims(name)[0]
    for at in range(0, len(true["proof"]), 32):
        proof = bytearray(true["proof"])
        proof[at] ^= 1
        assert not holds(name, true | {"proof": bytes(proof)})


def test_a_card_can_be_proven_held_wherever_it_is_in_the_hand():
    dealt, held, _ = hand()
    for place, M in enumerate(held):
        assert hold_proof.verify(CONTEXT, X, dealt, M, hold_proof.prove(CONTEXT, dealt, M, place, SEED))


@pytest.mark.parametrize("errors", [(G,), (G, negate(G))])
def test_knowing_the_key_does_not_help_to_prove_false_shares(errors):
    def prove(D):
        cards = decks()[-1][:2]
        s = hashing.digest("shares", CONTEXT, encode([X]), [0, 1], deck.encode_cards(cards), encode(D))
        A_star = public_sum(*zip(hashing.scalars("share weight", s, 2), (A for A, _ in cards), strict=True))
        c = hashing.scalar("share challenge", s, encode([public_sum((7, G)), public_sum((7, A_star))]))
        return share_proof.verify(
            CONTEXT, X, cards, [0, 1], D, encode([], (c, 7 - c * deck.secret_key(SEED)))
        )

    D, _ = share_proof.prove(CONTEXT, decks()[-1], [0, 1], SEED)
    assert prove(D)
    assert not prove([add((share, *errors[at : at + 1])) for at, share in enumerate(D)])


def test_a_proof_made_again_is_the_same_but_no_nonce_serves_two_contexts():
    def nonce(context):
        _, (c, z) = decode(key_proof.prove(context, SEED), scalars=2)
        return public_sum((z, G), (c, X))

    assert nonce(CONTEXT) == nonce(CONTEXT) != nonce(OTHER_CONTEXT)


def test_no_branch_of_a_hold_proof_repeats_when_another_card_is_played():
    """Made-up branches that stayed the same would single out the true one."""
    dealt, held, _ = hand()
    proofs = b"".join(hold_proof.prove(CONTEXT, dealt, M, place, SEED) for place, M in enumerate(held))
    assert len(set(decode(proofs, scalars=72)[1])) == 72
