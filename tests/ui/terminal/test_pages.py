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
    Sitter,
    crowded,
)

ACCEPT = (Action("accept", "Accept", "a", primary=True), Action("leave", "Leave", "q"))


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
            ["move 6", "move 7", "move 6", "move 0", "move 40"],
        ),
        ("replay", ["up", "down"], ["deal 1", "deal 3"]),
        ("replay", ["2", "7", "enter"], ["move 27"]),
        ("replay", [":", *"deal 3", "enter"], ["deal 3"]),
        ("long text", ["t", "down", "esc"], ["close"]),
    ],
)
def test_keys_send_what_the_player_means(page: str, keys: list[str], sent: list[str]) -> None:
    sitter = Sitter(SCENES[page])
    sitter.press(*keys)
    assert sitter.sent == sent


def test_the_focus_follows_its_item_through_a_changing_list() -> None:
    sitter = Sitter(Scene(START))
    sitter.press("down")
    sitter.show(Scene(replace(START, items=(Action("resume", "Resume"), *START.items))))
    sitter.press("enter")
    assert sitter.sent == ["practise"]


def test_a_name_may_hold_the_letters_of_shortcuts_and_survives_a_new_scene() -> None:
    menu = Menu("Name", prompt=Prompt("name", "Your name", "On"))
    sitter = Sitter(Scene(menu, ACCEPT))
    sitter.press("a", "home", "q")
    sitter.show(Scene(replace(menu, busy=True), ACCEPT))
    sitter.press("enter")
    assert sitter.sent == ["name qOna"]


def test_a_long_menu_scrolls_with_the_focus() -> None:
    sitter = Sitter(SCENES["history"])
    assert "Match 39" not in sitter.text
    sitter.press(*["down"] * 39)
    sitter.click("Match 38")
    assert sitter.sent == ["open 38"]


def test_the_host_reaches_the_last_of_twelve_chairs() -> None:
    sitter = Sitter(SCENES["hosting"])
    sitter.press(*["down"] * 12)
    sitter.click("Guest 5")
    sitter.click("Give a seat")
    assert sitter.sent == ["seat 5"]


def test_a_chairs_list_closes_when_its_player_leaves() -> None:
    sitter = Sitter(Scene(HOSTING))
    sitter.click("Jonas")
    assert "Remove" in sitter.text
    sitter.show(Scene(replace(HOSTING, chairs=HOSTING.chairs[:1])))
    assert "Remove" not in sitter.text


def test_a_guest_can_read_all_the_rules_and_does_not_accept_ones_that_just_changed() -> None:
    sitter = Sitter(Scene(JOINED, ACCEPT), (60, 20))
    sitter.press("end")
    assert "Rule 9" in sitter.text
    sitter.show(Scene(replace(JOINED, rules=("Jokers",)), ACCEPT))
    sitter.press("enter")
    assert sitter.sent == []
    sitter.look()
    sitter.press("enter")
    assert sitter.sent == ["accept"]


def test_a_long_dialog_scrolls_by_key_and_wheel() -> None:
    sitter = Sitter(SCENES["long text"])
    sitter.view.wheel(down=True)
    assert "Paragraph 1." not in sitter.text
    sitter.press("end")
    assert "Paragraph 20." in sitter.text


def test_a_replay_shows_all_hands_and_opens_its_report() -> None:
    sitter = Sitter(SCENES["replay"])
    for expected in ["✓ All 3 deals were fair", "Q♣", "J♠", "Move 5 of 40", "Ona makes move 5"]:
        assert expected in sitter.text
    sitter.press("enter")
    assert "Every signature holds." in sitter.text
    sitter.press("esc")
    assert "Every signature holds." not in sitter.text
    assert sitter.sent == []


def test_a_wide_replay_lists_the_moves_to_click() -> None:
    sitter = Sitter(SCENES["replay"], (120, 40))
    sitter.click("Ona makes move 17")
    assert sitter.sent == ["move 17"]


def test_a_replay_of_six_shows_a_long_hand_whole() -> None:
    hand = crowded(22).hand
    players = (replace(PLAYERS[0], cards=len(hand), open_hand=hand), *PLAYERS[1:])
    board = replace(DEFENDING, me=None, players=players, table=())
    text = Sitter(Scene(replace(REPLAY, board=board), ACCEPT)).text
    assert [card for card in hand if label(card) not in text] == []


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_pressed_as_scenes_and_sizes_change_the_screen_stays_whole(seed: int) -> None:
    chance = random.Random(seed)
    keys = ["up", "down", "left", "right", "tab", "shift tab", "home", "end", "page up", "page down", "f5"]
    keys += ["enter", "enter", "esc", "backspace", "delete", *" :127tą太\u0301"]
    sitter = Sitter(SCENES["start"], encoding=["utf-8", "ascii", "koi8-r", "utf-8"][seed])
    for _ in range(15):
        columns, rows = sitter.size = (chance.randint(55, 130), chance.randint(19, 42))
        sitter.show(chance.choice(list(SCENES.values())))
        sitter.look()
        for key in chance.choices(keys, k=8):
            sitter.view.click(chance.randrange(columns), chance.randrange(rows))
            sitter.press(key)
        assert [width(row) for row in sitter.rows] == [columns] * rows
