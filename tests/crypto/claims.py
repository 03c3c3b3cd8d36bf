"""For each proof, a true claim and many false ones. A claim is the arguments of that proof's `verify`."""

from functools import cache

from durnius_p2p.crypto import deck, denial_proof, hold_proof, key_proof, share_proof, shuffle_proof
from durnius_p2p.crypto.group import ORDER, BadEncoding, G, add, negate
from tests.crypto.dealing import CONTEXT, OTHER_CONTEXT, OTHER_SEED, OTHER_X, SEED, X, Y, decks, hand

PROOFS = {
    "key": key_proof,
    "shuffle": shuffle_proof,
    "share": share_proof,
    "hold": hold_proof,
    "denial": denial_proof,
}


def holds(name, claim):
    try:
        return PROOFS[name].verify(**claim)
    except BadEncoding:
        return False


def _key():
    return {"X": X, "proof": key_proof.prove(CONTEXT, SEED)}, {
        "another's key": {"X": OTHER_X},
        "a key that cancels another": {"X": add((X, negate(OTHER_X)))},
    }


def _shuffle():
    """Six cards keep it small."""
    before = decks()[1][:6]
    after = deck.shuffle(before, Y, SEED)

    def proven(cards):
        return {"after": cards, "proof": shuffle_proof.prove(CONTEXT, Y, before, cards, SEED)}

    def shifted(card, by):
        return deck.Masked(card.A, add((card.B, by)))

    first, second, *rest = after
    return {"Y": Y, "before": before, **proven(after)}, {
        "a duplicated card": proven((*deck.shuffle((second,), Y, SEED), second, *rest)),
        "a card from outside": proven((decks()[1][6], second, *rest)),
        "a marked card": proven((shifted(first, G), second, *rest)),
        "two marks that cancel": proven((shifted(first, G), shifted(second, negate(G)), *rest)),
        "a changed mask": proven((deck.Masked(add((first.A, G)), first.B), second, *rest)),
        "masks under another key": proven(deck.shuffle(before, X, SEED)),
        "another order than the proven one": {"after": (second, first, *rest)},
        "another input deck": {"before": before[::-1]},
        "another joint key": {"Y": X},
    }


def _share():
    cards, positions = decks()[-1][:6], [0, 2, 5]
    D, proof = share_proof.prove(CONTEXT, cards, positions, SEED)
    other_D, other_proof = share_proof.prove(CONTEXT, cards, positions, OTHER_SEED)
    return {"X": X, "deck": cards, "positions": positions, "D": D, "proof": proof}, {
        "one false share": {"D": [add((D[0], G)), *D[1:]]},
        "two errors that cancel": {"D": [add((D[0], G)), add((D[1], negate(G))), D[2]]},
        "shares in another order": {"D": D[::-1]},
        "shares made with another key": {"D": other_D, "proof": other_proof},
        "another position": {"positions": [0, 2, 4]},
        "another deck": {"deck": decks()[1][:6]},
        "a proof where no share is due": {"positions": [], "D": []},
    }


def _hold():
    dealt, held, elsewhere = hand()

    def proven(M, seed=SEED):
        return {"M": M, "proof": hold_proof.prove(CONTEXT, dealt, M, 2, seed)}

    return {"X": X, "dealt": dealt, **proven(held[2])}, {
        "a card not held": proven(elsewhere[0]),
        "the proof of another card": {"M": held[3]},
        "another player's hand": {"X": OTHER_X, **proven(held[2], OTHER_SEED)},
        "a hand without the card": {"dealt": (*dealt[:2], dealt[0], *dealt[3:])},
    }


def _denial():
    dealt, held, elsewhere = hand()

    def proven(cards, seed=SEED):
        return {"cards": cards, "proof": denial_proof.prove(CONTEXT, dealt, cards, seed)}

    with_a_held_card = [elsewhere[0], held[5]]
    return {"X": X, "dealt": dealt, **proven(elsewhere[:2])}, {
        "a card that is held": proven(with_a_held_card),
        "a held card, under another key": proven(with_a_held_card, OTHER_SEED),
        "the proof for other cards": {"cards": with_a_held_card},
        "fewer cards than asked": {"proof": proven(elsewhere[:1])["proof"]},
    }


@cache
def claims(name):
    """The true claim, and the false ones by what is wrong with them."""
    true, changes = {"key": _key, "shuffle": _shuffle, "share": _share, "hold": _hold, "denial": _denial}[
        name
    ]()
    true, proof = {"context": CONTEXT, **true}, true["proof"]
    changes |= {
        "another context": {"context": OTHER_CONTEXT},
        "no proof": {"proof": b""},
        "a proof of zeros": {"proof": bytes(len(proof))},
        "a byte too many": {"proof": proof + b"\0"},
        "a scalar out of range": {"proof": proof[:-32] + ORDER.to_bytes(32)},
    }
    return true, {flaw: true | change for flaw, change in changes.items()}
