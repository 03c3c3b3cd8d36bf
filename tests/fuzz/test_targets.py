"""The fuzzer's targets, run without it. A target fails by raising."""

from pathlib import Path
from random import Random

import pytest

from tests.fuzz.mutation import change_a_value
from tests.fuzz.targets import TARGETS

FINDINGS = sorted((Path(__file__).parent / "findings").iterdir())


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: path.name)
def test_what_the_fuzzer_once_found_is_handled(path):
    target, _ = TARGETS[path.name.split("-")[0]]
    target(path.read_bytes())


@pytest.mark.parametrize("name", TARGETS)
def test_valid_input_with_one_value_changed_is_read_or_refused(name):
    (target, seeds), random = TARGETS[name], Random(0)
    for seed in seeds():
        target(seed)
        for _ in range(10):
            target(change_a_value(seed, random) or seed[: len(seed) // 2])
