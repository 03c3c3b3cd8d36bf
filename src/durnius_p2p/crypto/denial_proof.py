"""None of these cards is among those dealt to me, so I cannot dodge a lead that is mine.

For each card and position, C = r·(x·A - E) is the identity exactly when the card is there, and otherwise a
random point that tells nothing. The letters are those of "Denial proof" in docs/protocol.md.
"""

from collections.abc import Sequence

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.deck import Dealt, public_key, secret_key
from durnius_p2p.crypto.group import G, Point, add, decode, encode, negate, public_sum, secret_sum


def prove(context: bytes, dealt: Sequence[Dealt], cards: Sequence[Point], seed: bytes) -> bytes:
    x, X = secret_key(seed), public_key(seed)
    Cs, numbers = [], []
    for A, E in _cases(dealt, cards):
        r, w1, w2 = hashing.nonces(seed, "deny", (context, encode([X, A, E])), 3)
        C = secret_sum((r * x, A), (-r, E))
        c = _challenge(context, X, A, E, C, secret_sum((w1, A), (w2, E)), secret_sum((w1, G), (w2, X)))
        Cs.append(C)
        numbers += [c, w1 - c * r * x, w2 + c * r]
    return encode(Cs, numbers)


def verify(context: bytes, X: Point, dealt: Sequence[Dealt], cards: Sequence[Point], proof: bytes) -> bool:
    cases = _cases(dealt, cards)
    Cs, numbers = decode(proof, points=len(cases), scalars=3 * len(cases))  # No C decodes to the identity.
    return all(
        c
        == _challenge(context, X, A, E, C, public_sum((z1, A), (z2, E), (c, C)), public_sum((z1, G), (z2, X)))
        for (A, E), C, c, z1, z2 in zip(cases, Cs, numbers[::3], numbers[1::3], numbers[2::3], strict=True)
    )


def _cases(dealt: Sequence[Dealt], cards: Sequence[Point]) -> list[tuple[Point, Point]]:
    return [(A, add((R, negate(M)))) for M in cards for A, R in dealt]


def _challenge(context: bytes, *points: Point) -> int:
    return hashing.scalar("deny", context, encode(points))
