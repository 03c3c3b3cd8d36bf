"""Ed25519 libraries disagree at the edges. These vectors fix the answers, and a phone runs them too."""

import json
from pathlib import Path

import pytest

from durnius_p2p.crypto.backend import library

VECTORS = json.loads((Path(__file__).parents[1] / "vectors" / "signatures.json").read_bytes())


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["case"])
def test_a_signature_at_the_edge_gets_its_frozen_answer(vector):
    arguments = [bytes.fromhex(vector[name]) for name in ("key", "signature", "message")]
    assert library.verify(*arguments) == vector["valid"]
