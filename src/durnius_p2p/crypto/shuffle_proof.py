"""My output deck is my input deck, reordered and masked anew: no card added, dropped or marked.

The Terelius-Wikström proof. C commits to the permutation; the chain K shows that it is one; T4 and T5 show
that it was applied to the cards. The letters are those of "Shuffle proof" in docs/protocol.md.
"""

from collections.abc import Sequence
from math import prod

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.deck import Deck, encode_cards, masks, permutation
from durnius_p2p.crypto.group import ORDER, G, Point, add, decode, encode, public_sum, secret_sum


def prove(context: bytes, Y: Point, before: Deck, after: Deck, seed: bytes) -> bytes:
    N = len(before)
    H, Hs = _generators(N)
    pi, rho = permutation(seed, N), masks(seed, N)
    statement = _statement(context, Y, before, after)
    nonces = hashing.nonces(seed, "shuffle", statement, 4 * N + 4)
    r, a, wa, wv, w = (nonces[at : at + N] for at in range(0, 4 * N + 1, N))

    committed = {j: secret_sum((r[j], G), plus=Hs[i]) for i, j in enumerate(pi)}
    C = [committed[j] for j in range(N)]
    s, u = _weights(statement, C)
    v = [u[j] for j in pi]

    K, R = [H], 0
    for i in range(N):
        K.append(secret_sum((a[i], G), (v[i], K[i])))
        R = (a[i] + v[i] * R) % ORDER
    y = (sum(r), R, _dot(r, u), _dot(rho, v))

    T = (
        secret_sum((w[0], G)),
        secret_sum((w[1], G)),
        secret_sum((w[2], G), *zip(wv, Hs, strict=True)),
        secret_sum((-w[3], G), *((wv[i], after[i].A) for i in range(N))),
        secret_sum((-w[3], Y), *((wv[i], after[i].B) for i in range(N))),
    )
    U = [secret_sum((wa[i], G), (wv[i], K[i])) for i in range(N)]
    c = _challenge(s, K[1:], T, U)
    z = [nonce - c * secret for nonce, secret in zip((*w, *wa, *wv), (*y, *a, *v), strict=True)]
    return encode((*C, *K[1:]), (c, *z))


def verify(context: bytes, Y: Point, before: Deck, after: Deck, proof: bytes) -> bool:
    N = len(before)
    H, Hs = _generators(N)
    points, (c, z1, z2, z3, z4, *rest) = decode(proof, points=2 * N, scalars=2 * N + 5)
    C, K, za, zv = points[:N], [H, *points[N:]], rest[:N], rest[N:]
    s, u = _weights(_statement(context, Y, before, after), C)
    cu = [c * weight for weight in u]

    def weighed(inputs: Sequence[Point], outputs: Sequence[Point]) -> list[tuple[int, Point]]:
        return [*zip(cu, inputs, strict=True), *zip(zv, outputs, strict=True)]

    T = (
        public_sum((z1, G), (c, add(C)), (-c, add(Hs))),
        public_sum((z2, G), (c, K[N]), (-c * prod(u), H)),
        public_sum((z3, G), *weighed(C, Hs)),
        public_sum((-z4, G), *weighed([card.A for card in before], [card.A for card in after])),
        public_sum((-z4, Y), *weighed([card.B for card in before], [card.B for card in after])),
    )
    U = [public_sum((za[i], G), (c, K[i + 1]), (zv[i], K[i])) for i in range(N)]
    return c == _challenge(s, K[1:], T, U)


def _generators(N: int) -> tuple[Point, list[Point]]:
    H, *Hs = (hashing.point("generator", i) for i in range(N + 1))
    return H, Hs


def _statement(context: bytes, Y: Point, before: Deck, after: Deck) -> tuple[bytes, ...]:
    H, Hs = _generators(len(before))
    return context, encode((H, *Hs)), encode([Y]), encode_cards(before), encode_cards(after)


def _weights(statement: tuple[bytes, ...], C: Sequence[Point]) -> tuple[bytes, list[int]]:
    s = hashing.digest("shuffle", *statement, encode(C))
    return s, hashing.scalars("shuffle weight", s, len(C))


def _challenge(s: bytes, K: Sequence[Point], T: Sequence[Point], U: Sequence[Point]) -> int:
    return hashing.scalar("shuffle challenge", s, encode((*K, *T, *U)))


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))
