"""Searchable lists, progress, and what dialogs hold."""

from dataclasses import replace

import pytest

from durnius_p2p.screens.scene import Scene
from tests.ui.terminal.samples import ACTIONS, CLOSE, DEFENDING, HOSTING, SCENES, SEARCH, TALK
from tests.ui.terminal.user import User


def searched(text, groups):
    return Scene(replace(SEARCH, prompt=replace(SEARCH.prompt, value=text), groups=groups), ACTIONS)


def test_a_search_is_sent_as_it_is_typed_even_when_scenes_lag_behind():
    user = User(SCENES["search"])
    user.press("/", "q", "q", pause=0.01)
    user.show(searched("q", ()))
    user.press("a", "ctrl u", "b")
    assert user.sent == ["search q", "search qq", "search qqa", "search", "search b"]


def test_enter_leads_from_the_search_to_what_it_found():
    user = User(SCENES["search"])
    user.press("7")
    user.show(searched("7", SEARCH.groups[7:8]))
    user.press("enter", "down", "enter")
    assert user.sent == ["search 7", "match 7b"]


def test_coming_back_to_a_long_list_keeps_the_place():
    user = User(Scene(replace(SEARCH, focus="match 70a")))
    assert all(text in user.text for text in ("Evening 70", "Ona lost 70 of 200", "Match 70a", "Detail 70a"))
    user.press("page down", "enter")
    assert user.sent == ["match 73a"]


def test_progress_is_a_bar_and_a_number():
    assert "█" * 14 + "░" * 21 + " 40%" in User(SCENES["progress"]).text


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        (["2"], ["well"]),
        ([*"čia", "enter"], ["say čia"]),
        ([*"tea at 2", "enter"], ["say tea at 2"]),
        ([*"abcdefghijklm", "enter"], ["say abcdefghij"]),
        ([*"oops", "esc"], ["close"]),
        (["x", "backspace", "enter"], []),
    ],
)
def test_a_dialog_takes_a_quick_phrase_or_typed_text(keys, sent):
    user = User(SCENES["talk"])
    user.press(*keys)
    assert user.sent == sent


def test_what_is_typed_in_a_dialog_survives_the_table_moving_on():
    dialog = replace(TALK, lines=("What shall change?",), actions=(CLOSE,))
    user = User(Scene(DEFENDING, dialog=dialog))
    user.press("h", "i")
    user.show(Scene(replace(DEFENDING, status="Jonas takes"), dialog=dialog))
    user.press("enter")
    assert user.sent == ["say hi"]


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
def test_the_pictures_of_the_rules_scroll_with_the_text(size):
    user = User(SCENES["pictures"], size)
    assert all(text in user.text for text in ("7♠", "J♠", "A higher card of the suit beats."))
    user.press("end")
    assert "Rule 9" in user.text
    assert "J♠" not in user.text


@pytest.mark.parametrize("size", [(80, 24), (60, 20)])
def test_the_columns_of_a_grid_line_up(size):
    user = User(SCENES["evening"], size)
    x, y = user.find("Walk-outs")
    _, row = user.find("Bartholomew")
    assert row > y
    assert user.rows[row][x] == "1"


def test_the_lobby_has_the_news_the_remarks_and_the_evenings_result():
    lobby = SCENES["between matches"].page
    chair = replace(HOSTING.chairs[0], remark="Jokers, please", epaulettes=1)
    user = User(Scene(replace(lobby, chairs=(chair,), bench=())))
    assert all(text in user.text for text in ("Jonas left the match.", "Jokers, please", "1 epaulette"))
    user.click("The evening so far")
    assert "Walk-outs" in user.text
