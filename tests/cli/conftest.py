import pytest

from tests.support.processes import Party


@pytest.fixture
def party():
    with Party() as players:
        yield players
