import pytest

from durnius_p2p.crypto import hashing
from durnius_p2p.crypto.group import (
    IDENTITY,
    ORDER,
    BadEncoding,
    G,
    add,
    decode,
    encode,
    negate,
    public_sum,
    secret_sum,
)
from durnius_p2p.crypto.signing import Signer, is_signed, is_sound

P = hashing.point("test", 0)
PRIME = 2**255 - 19
ORDER_EIGHT = [
    int.from_bytes(bytes.fromhex(point), "little")
    for point in (
        "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
        "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
    )
]


@pytest.mark.parametrize("multiply", [public_sum, secret_sum])
def test_zeros_and_sums_that_cancel_give_the_identity(multiply):
    for terms in ([], [(0, G)], [(ORDER, P)], [(5, IDENTITY)], [(1, P), (-1, P)], [(2, G), (-2, G)]):
        assert multiply(*terms) == IDENTITY
    assert multiply((1, P), (-1, P), (2, G), (1, P)) == add((G, G, P))
    assert add((P, negate(P))) == negate(IDENTITY) == IDENTITY


def test_points_and_scalars_read_back():
    points = [G, negate(G), P]
    assert decode(encode(points, [0, -1]), points=3, scalars=2) == (points, [0, ORDER - 1])


@pytest.mark.parametrize(
    "data",
    [
        encode([IDENTITY]),
        b"\2" + (5).to_bytes(32),
        b"\2" + b"\xff" * 32,
        b"\4" + G[1:33],
        G,
        encode([G])[:-1],
    ],
    ids=["identity", "off the curve", "beyond the field", "wrong prefix", "uncompressed", "short"],
)
def test_what_is_not_exactly_a_point_is_refused(data):
    with pytest.raises(BadEncoding):
        decode(data, points=1)


def test_moving_a_boundary_or_changing_the_label_changes_a_hash():
    inputs = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", [b"b", b"c"]), ("a", [b"b"], [b"c"])]
    assert len({hashing.digest(*fields) for fields in inputs}) == len(inputs)


def test_a_signature_holds_only_for_its_key_label_and_fields():
    signer = Signer(bytes(32))
    signature = signer.sign("line", b"x")
    assert is_sound(signer.key)
    assert is_signed(signer.key, signature, "line", b"x")
    assert not is_signed(Signer(b"o" * 32).key, signature, "line", b"x")
    assert not is_signed(signer.key, signature, "presence", b"x")
    assert not is_signed(signer.key, signature, "line", b"y")
    assert not is_signed(signer.key[:31], signature, "line", b"x")


@pytest.mark.parametrize("sign", [0, 2**255])
@pytest.mark.parametrize("y", [0, 1, PRIME - 1, *ORDER_EIGHT, PRIME, PRIME + 1, PRIME + 3])
def test_keys_of_small_order_and_second_spellings_are_unsound(y, sign):
    assert not is_sound((y + sign).to_bytes(32, "little"))
