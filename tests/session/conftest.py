import pytest

from tests.evenings.world import simulating
from tests.session.room import Room


@pytest.fixture
def room():
    with simulating():
        yield Room(seed=1)
