"""Shuffles and proofs: sections 2 and 3 of the protocol, in its letters. A failed check raises Wrong."""

from itertools import product
from math import prod

from tests.verifier.group import (
    G,
    Q,
    add,
    combine,
    decode,
    digest,
    join,
    join_pairs,
    point,
    require,
    scalar,
    subtract,
)


def shuffled(seed, Y, deck):
    """The output deck that a seed gives."""
    order = sorted(range(len(deck)), key=lambda i: scalar("permutation", seed, i))
    output = []
    for i, (A, B) in enumerate(deck[j] for j in order):
        mask = scalar("mask", seed, i)
        output.append((add(A, combine((mask, G))), add(B, combine((mask, Y)))))
    return output


def check_key(context, X, proof):
    _, (c, z) = decode(proof, 0, 2)
    require(c == scalar("key", context, join(X, combine((z, G), (c, X)))), "key proof")


def check_shuffle(context, Y, before, after, proof):
    n = len(before)
    points, (c, z1, z2, z3, z4, *rest) = decode(proof, 2 * n, 5 + 2 * n)
    H, *Hs = (point("generator", i) for i in range(n + 1))
    C, K, za, zv = points[:n], [H, *points[n:]], rest[:n], rest[n:]
    s = digest("shuffle", context, join(H, *Hs), Y, join_pairs(before), join_pairs(after), join(*C))
    u = [scalar("shuffle weight", s, j) for j in range(n)]

    def weighed(inputs, outputs):
        return [(c * u[j], inputs[j]) for j in range(n)] + [(zv[i], outputs[i]) for i in range(n)]

    (A, B), (A_out, B_out) = zip(*before, strict=True), zip(*after, strict=True)
    T = [
        combine((z1, G), (c, subtract(add(*C), add(*Hs)))),
        combine((z2, G), (c, K[n]), (-c * prod(u), H)),
        combine((z3, G), *weighed(C, Hs)),
        combine((-z4, G), *weighed(A, A_out)),
        combine((-z4, Y), *weighed(B, B_out)),
    ]
    U = [combine((za[i], G), (c, K[i + 1]), (zv[i], K[i])) for i in range(n)]
    require(c == scalar("shuffle challenge", s, join(*K[1:], *T, *U)), "shuffle proof")


def check_shares(context, X, deck, positions, shares, proof):
    if not positions:
        require(not proof, "share proof")
        return
    _, (c, z) = decode(proof, 0, 2)
    cards = [deck[position] for position in positions]
    s = digest("shares", context, X, positions, join_pairs(cards), join(*shares))
    e = [scalar("share weight", s, i) for i in range(len(cards))]
    A = combine(*zip(e, (A for A, _ in cards), strict=True))
    D = combine(*zip(e, shares, strict=True))
    commitments = join(combine((z, G), (c, X)), combine((z, A), (c, D)))
    require(c == scalar("share challenge", s, commitments), "share proof")


def check_hold(context, X, dealt, card, proof):
    M, k = point("card", card), len(dealt)
    _, scalars = decode(proof, 0, 2 * k)
    commitments = [
        (combine((z, G), (c, X)), combine((z, A), (c, subtract(R, M))))
        for (A, R), c, z in zip(dealt, scalars[:k], scalars[k:], strict=True)
    ]
    h = scalar("hold", context, join(X, M), join_pairs(dealt), join_pairs(commitments))
    require(sum(scalars[:k]) % Q == h, "hold proof")


def check_denial(context, X, dealt, cards, proof):
    cases = list(product(cards, dealt))
    points, scalars = decode(proof, len(cases), 3 * len(cases))
    for i, (card, (A, R)) in enumerate(cases):
        C, E = points[i], subtract(R, point("card", card))
        c, z1, z2 = scalars[3 * i : 3 * i + 3]
        statement = join(X, A, E, C, combine((z1, A), (z2, E), (c, C)), combine((z1, G), (z2, X)))
        require(c == scalar("deny", context, statement), "denial proof")
