import pytest

from tests.support.memory import each_check_once


@pytest.fixture(scope="module")
def shared_checks():
    with each_check_once():
        yield
