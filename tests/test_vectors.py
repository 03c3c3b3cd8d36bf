"""The vectors are frozen. If one of these fails, the code has left version 1 of the format."""

import json

import pytest

from tests.crypto.claims import holds
from tests.support.memory import audit_bytes
from tests.vectors.forms import EXPECTED, LOGS, PROOF_VECTORS, read_input, summary

PROOFS = json.loads(PROOF_VECTORS.read_bytes())
VERDICTS = json.loads(EXPECTED.read_bytes())


@pytest.mark.parametrize("vector", PROOFS, ids=lambda vector: f"{vector['proof']}: {vector['case']}")
def test_a_frozen_proof_gets_its_frozen_answer(vector):
    claim = {name: read_input(name, value) for name, value in vector["inputs"].items()}
    assert holds(vector["proof"], claim) == vector["valid"]


@pytest.mark.parametrize("name", sorted({*VERDICTS, *(path.stem for path in LOGS.glob("*.jsonl"))}))
def test_a_frozen_log_gets_its_frozen_verdict(name):
    assert summary(audit_bytes((LOGS / f"{name}.jsonl").read_bytes())) == VERDICTS[name]
