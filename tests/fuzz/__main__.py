"""`python -m tests.fuzz TARGET [libFuzzer options]` runs for ten minutes, or up to its first finding.

A finding is written to tests/fuzz/findings/, where the test suite replays it from then on.
"""

import sys
import tempfile
from pathlib import Path
from random import Random

import atheris

from tests.fuzz.mutation import change_a_value

with atheris.instrument_imports(include=["durnius_p2p", "json"]):
    from tests.fuzz.targets import TARGETS


def mutate(data, max_size, seed):
    random = Random(seed)
    changed = change_a_value(data, random) if random.random() < 0.4 else None
    return changed[:max_size] if changed else atheris.Mutate(data, max_size)


def main(name="", *options):
    if name not in TARGETS:
        sys.exit(f"usage: python -m tests.fuzz {'|'.join(TARGETS)} [libFuzzer options]")
    target, seeds = TARGETS[name]
    findings = Path(__file__).parent / "findings"
    findings.mkdir(exist_ok=True)
    corpus = Path(tempfile.mkdtemp(prefix=f"durnius-fuzz-{name}-"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    defaults = ["-max_total_time=600", "-timeout=20", "-print_final_stats=1"]
    arguments = [sys.argv[0], str(corpus), f"-artifact_prefix={findings}/{name}-", *defaults, *options]
    atheris.Setup(arguments, target, custom_mutator=mutate)
    atheris.Fuzz()


main(*sys.argv[1:])
