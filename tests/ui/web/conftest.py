"""Fixtures: the server on a bare desk, and tabs in headless Chromium that must never log an error."""

import os
import shutil
from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

from durnius_p2p.ui.web import server
from tests.ui.web.harness import PATIENCE_SECONDS, WIDE, Served, launch, serving
from tests.ui.web.pointer import card
from tests.ui.web.scenes import DEFENDING

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture
def served(monkeypatch: pytest.MonkeyPatch) -> Iterator[Served]:
    monkeypatch.setattr(server, "open_browser", lambda address: None)
    monkeypatch.setattr(server, "BROWSER_START_SECONDS", 0)
    with serving() as served:
        yield served


# Not for the whole session: Playwright keeps an asyncio loop in this thread, which trio's tests would meet.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    executable = next(filter(None, map(shutil.which, _NAMES)), None)
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium or Chrome on PATH")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield launch(playwright, executable)


@pytest.fixture
def open_tab(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Each tab has a browser context of its own, and reduced motion unless it asks otherwise.

    With `still_time`, the page's timers run only when the test moves `tab.clock`.
    """
    tabs: list[Page] = []
    mishaps: list[str] = []

    def open_tab(address: str, *, still_time: bool = False, **options: object) -> Page:
        tab = browser.new_page(**{"viewport": WIDE, "reduced_motion": "reduce"} | options)
        if still_time:
            tab.clock.install(time=0)
            tab.clock.pause_at(1000)
        tab.on("pageerror", lambda error: mishaps.append(f"{error.stack}"))
        tab.on("dialog", lambda dialog: (mishaps.append(f"alert({dialog.message})"), dialog.dismiss()))
        tab.on("console", lambda line: "Content Security Policy" in line.text and mishaps.append(line.text))
        tab.on("request", lambda sent: sent.url.startswith((address, "data:")) or mishaps.append(sent.url))
        tab.goto(address)
        tabs.append(tab)
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert mishaps == []


@pytest.fixture
def tab(served: Served, open_tab: Callable[..., Page]) -> Page:
    return open_tab(served.address)


@pytest.fixture
def defending(served: Served, open_tab: Callable[..., Page]) -> Page:
    served.show(DEFENDING)
    tab = open_tab(served.address, still_time=True)
    expect(card(tab, "AH")).to_be_visible()
    return tab
