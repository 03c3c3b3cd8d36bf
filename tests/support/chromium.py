"""The browser that the tests drive."""

import os
import shutil

import pytest

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# The headless shell is the same engine without a window system, and starts for a fraction of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def require(holds, why):
    """Skip the test if it cannot run here; in CI, fail it."""
    if not holds:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(why))


def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    require(path, "there is no Chromium or Chrome on PATH")
    return path


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium(), args=OFFLINE)
