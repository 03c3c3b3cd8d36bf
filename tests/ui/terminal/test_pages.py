"""What keys and clicks do away from the card table: in menus, the lobby, dialogs and replays."""

import random
from dataclasses import replace

import pytest

from durnius_p2p.rules.cards import label
from durnius_p2p.screens.scene import Action, Menu, Prompt, Scene
from durnius_p2p.ui.terminal.lettering import width
from tests.ui.terminal.samples import (
    DEFENDING,
    HOSTING,
    JOINED,
    PLAYERS,
    REPLAY,
    SCENES,
    START,
    crowded,
)
from tests.ui.terminal.user import User

ACCEPT = (Action("accept", "Accept", "a", primary=True), Action("leave", "Leave", "q", role="leave"))


@pytest.mark.parametrize(
    ("page", "keys", "sent"),
    [
        ("start", ["enter"], ["host"]),
        ("start", ["down", "enter"], ["practise"]),
        ("start", ["3"], ["history"]),
        ("start", ["р"], ["host"]),
        ("code", [*"ėūč 9ąį", "enter"], ["code 482 915"]),
        ("code", ["enter", "q"], ["leave"]),
        ("hosting", ["down", "down", "enter", "up", "enter"], ["remove 1"]),
        ("hosting", ["down", "right", "down", "enter", "2"], ["set 1 yes"]),
        ("hosting", ["down", "enter", "esc", "q"], ["leave"]),
        ("hosting", ["down", "enter", "enter"], []),
        (
            "replay",
            ["right", "right", "left", "home", "end"],
            ["next", "next", "previous", "typed move 0", "typed move 40"],
        ),
        ("replay", ["up", "down"], ["previous-deal", "next-deal"]),
        ("replay", ["2", "7", "enter"], ["typed move 27"]),
        ("replay", [":", *"deal 3", "enter"], ["typed deal 3"]),
        ("long text", ["t", "down", "esc"], ["close"]),
    ],
)
def test_keys_send_what_the_player_means(page: str, keys: list[str], sent: list[str]) -> None:
    user = User(SCENES[page])
    user.press(*keys)
    assert user.sent == sent


def test_the_focus_follows_its_item_through_a_changing_list() -> None:
    user = User(Scene(START))
    user.press("down")
    user.show(Scene(replace(START, items=(Action("resume", "Resume"), *START.items))))
    user.press("enter")
    assert user.sent == ["practise"]


def test_a_name_may_hold_the_letters_of_shortcuts_and_survives_a_new_scene() -> None:
    menu = Menu("Name", prompt=Prompt("name", "Your name", "On"))
    user = User(Scene(menu, ACCEPT))
    user.press("a", "home", "q")
    user.show(Scene(replace(menu, busy=True), ACCEPT))
    user.press("enter")
    assert user.sent == ["name qOna"]


def test_a_long_menu_scrolls_with_the_focus() -> None:
    user = User(SCENES["history"])
    assert "Match 39" not in user.text
    user.press(*["down"] * 39)
    user.click("Match 38")
    assert user.sent == ["open 38"]


def test_the_host_reaches_the_last_of_twelve_chairs() -> None:
    user = User(SCENES["hosting"])
    user.press(*["down"] * 12)
    user.click("Guest 5")
    user.click("Give a seat")
    assert user.sent == ["seat 5"]


def test_a_chairs_list_closes_when_its_player_leaves() -> None:
    user = User(Scene(HOSTING))
    user.click("Jonas")
    assert "Remove" in user.text
    user.show(Scene(replace(HOSTING, chairs=HOSTING.chairs[:1])))
    assert "Remove" not in user.text


def test_a_guest_can_read_all_the_rules_and_does_not_accept_ones_that_just_changed() -> None:
    user = User(Scene(JOINED, ACCEPT), (60, 20))
    user.press("end")
    assert "Rule 9" in user.text
    user.show(Scene(replace(JOINED, rules=("Jokers",)), ACCEPT, question=1))
    user.press("enter")
    assert user.sent == []
    user.look()
    user.press("enter")
    assert user.sent == ["accept"]


def test_a_long_dialog_scrolls_by_key_and_wheel() -> None:
    user = User(SCENES["long text"])
    user.display.wheel(down=True)
    assert "Paragraph 1." not in user.text
    user.press("end")
    assert "Paragraph 20." in user.text


def test_a_replay_shows_all_hands_and_opens_its_report() -> None:
    user = User(SCENES["replay"])
    for expected in ["✓ All 3 deals were fair", "Q♣", "J♠", "Move 5 of 40", "Ona makes move 5"]:
        assert expected in user.text
    user.press("enter")
    assert "Every signature holds." in user.text
    user.press("esc")
    assert "Every signature holds." not in user.text
    assert user.sent == []


def test_a_wide_replay_lists_the_moves_to_click() -> None:
    user = User(SCENES["replay"], (120, 40))
    user.click("Ona makes move 17")
    assert user.sent == ["typed move 17"]


def test_a_replay_of_six_shows_a_long_hand_whole() -> None:
    hand = crowded(22).hand
    players = (replace(PLAYERS[0], cards=len(hand), open_hand=hand), *PLAYERS[1:])
    board = replace(DEFENDING, me=None, players=players, table=())
    text = User(Scene(replace(REPLAY, board=board), ACCEPT)).text
    assert [card for card in hand if label(card) not in text] == []


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_pressed_as_scenes_and_sizes_change_the_screen_stays_whole(seed: int) -> None:
    chance = random.Random(seed)
    keys = ["up", "down", "left", "right", "tab", "shift tab", "home", "end", "page up", "page down", "f5"]
    keys += ["enter", "enter", "esc", "backspace", "delete", *" :127tą太\u0301"]
    user = User(SCENES["start"], encoding=["utf-8", "ascii", "koi8-r", "utf-8"][seed])
    for _ in range(15):
        columns, rows = user.size = (chance.randint(55, 130), chance.randint(19, 42))
        user.show(chance.choice(list(SCENES.values())))
        user.look()
        for key in chance.choices(keys, k=8):
            user.display.click(chance.randrange(columns), chance.randrange(rows))
            user.press(key)
        assert [width(row) for row in user.rows] == [columns] * rows
