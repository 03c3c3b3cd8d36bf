"""Fixtures: the server on a bare desk, and tabs in headless Chromium that must never log an error."""

from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

from durnius_p2p.ui.web import server
from tests.support.chromium import launch
from tests.ui.web.harness import PATIENCE_SECONDS, Served, Windows, serving
from tests.ui.web.pointer import card
from tests.ui.web.scenes import DEFENDING


@pytest.fixture
def served(monkeypatch: pytest.MonkeyPatch) -> Iterator[Served]:
    monkeypatch.setattr(server, "open_browser", lambda address: None)
    monkeypatch.setattr(server, "BROWSER_START_SECONDS", 0)
    with serving() as served:
        yield served


# Not for the whole session: Playwright keeps an asyncio loop in this thread, which trio's tests would meet.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def windows(browser: Browser) -> Windows:
    return Windows(browser)


@pytest.fixture
def open_tab(windows: Windows) -> Iterator[Callable[..., Page]]:
    yield windows.open
    assert windows.put_away() == []


@pytest.fixture
def tab(served: Served, open_tab: Callable[..., Page]) -> Page:
    return open_tab(served.address)


@pytest.fixture
def defending(served: Served, open_tab: Callable[..., Page]) -> Page:
    served.show(DEFENDING)
    tab = open_tab(served.address, still_time=True)
    expect(card(tab, "AH")).to_be_visible()
    return tab
