import pytest

from tests.simulation.scenario import random_scenario, simulate


@pytest.mark.parametrize("seed", range(36))
def test_the_promises_hold_under_delay_loss_partitions_crashes_and_cheats(seed):
    """`python -m tests.simulation SEED` plays one again."""
    _, reports = simulate(random_scenario(seed))
    assert all(report.verdict != "damaged" for report in reports.values())


def test_a_seed_gives_the_same_match_every_time():
    first, second = (simulate(random_scenario(3))[0] for _ in range(2))
    assert [m.log.data() for m in first.machines] == [m.log.data() for m in second.machines]
    assert (first.now, first.crashes) == (second.now, second.crashes)
