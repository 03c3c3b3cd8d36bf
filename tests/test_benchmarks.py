"""The benchmarks reach into the program, so a change there can break them unseen. Nothing here is timed."""

from benchmarks import curve, steps
from durnius_p2p.rules.options import Rules


def test_the_floor_counts_every_kind_of_multiplication_in_a_dealing():
    counted = curve.count(steps.dealing(2, Rules(deck=24)))
    assert {kind for kind, number in counted.items() if number} == {"fixed", "public", "secret", "signature"}
