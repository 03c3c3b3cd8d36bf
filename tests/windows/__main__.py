import sys
from pathlib import Path

import pytest

from tests.windows.wine import set_up

if __name__ == "__main__":
    set_up()
    # The file's name keeps it out of the ordinary test run.
    sys.exit(pytest.main([str(Path(__file__).with_name("checks.py")), "-v", *sys.argv[1:]]))
