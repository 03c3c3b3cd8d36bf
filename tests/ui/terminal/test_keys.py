"""Keys for ranks, help, and hints that are true."""

from dataclasses import replace

import pytest

from durnius_p2p.screens.scene import Action, Dialog, Scene
from tests.ui.terminal.samples import ACTIONS, CLOSE, DEFENDING, OVER, PAGES, SCENES, WAITING, lead
from tests.ui.terminal.user import User

HAND = ("6C", "JC", "QC", "QD", "KC", "AC", "XR")
LEADING = replace(DEFENDING, table=(), hand=HAND, plays=tuple(map(lead, HAND)))
PASS = Action("pass", "Pass", "p", primary=True, role="pass")


@pytest.mark.parametrize(
    ("keys", "card"),
    [
        *zip("JQKAX", ("JC", "QC", "KC", "AC", "XR"), strict=True),
        *zip("jka", ("JC", "KC", "AC"), strict=True),
        *zip("ВДКТ", ("JC", "QC", "KC", "AC"), strict=True),
        *zip("ОЙЛФ", ("JC", "QC", "KC", "AC"), strict=True),  # The keys J Q K A on a Russian layout.
        ("QQ", "QD"),
        ("Aš", "6C"),
    ],
)
def test_a_rank_key_points_at_that_rank(keys, card):
    user = User(Scene(LEADING, ACTIONS))
    user.press(*keys, "enter")
    assert user.sent == [f"attack {card}"]


@pytest.mark.parametrize(("key", "sent"), [("q", "leave"), ("й", "leave"), ("к", "rules")])
def test_a_small_letter_is_a_buttons_before_it_is_a_ranks(key, sent):
    user = User(Scene(LEADING, ACTIONS))
    user.press(key)
    assert user.sent == [sent]


def test_asking_for_a_queen_that_is_not_there_does_not_leave():
    user = User(Scene(replace(LEADING, hand=("6C",), plays=(lead("6C"),)), ACTIONS))
    user.press("Q")
    assert user.sent == []


def test_on_the_first_turn_enter_does_what_the_hint_says():
    user = User(SCENES["shuffling"])
    user.show(Scene(LEADING, ACTIONS, question=1))
    user.look()
    assert "Enter: Lead 6♣" in user.text
    user.press("enter")
    assert user.sent == ["attack 6C"]


def test_the_hint_says_when_enter_only_opens_the_ways_to_play():
    user = User(SCENES["defending"])
    user.press("A")
    assert "Enter: choose how to play A♥" in user.text


@pytest.mark.parametrize(
    ("board", "keys"), [(WAITING, []), (replace(DEFENDING, plays=()), []), (DEFENDING, ["Q"])]
)
def test_enter_is_not_promised_where_it_plays_nothing(board, keys):
    user = User(Scene(board, ACTIONS))
    user.press(*keys)
    assert "Enter" not in user.text


def test_with_nothing_to_play_enter_passes_and_says_so():
    user = User(Scene(replace(DEFENDING, plays=()), (PASS,)))
    assert "Enter: Pass" in user.text
    user.press("enter")
    assert user.sent == ["pass"]


def test_on_the_result_the_cards_left_in_the_hand_cannot_be_played():
    user = User(SCENES["defending"])
    user.press("right")
    user.show(
        Scene(replace(OVER, hand=DEFENDING.hand), (Action("again", "Again", primary=True),), question=1)
    )
    user.look()
    user.click("10♦")
    user.press("enter")
    assert user.sent == ["again"]


@pytest.mark.parametrize("page", PAGES)
def test_a_question_mark_lists_the_keys_on_every_page(page):
    user = User(SCENES[page], (80, 30))
    user.press("?")
    assert "═ Keys ═" in user.text
    assert "q Leave" in user.prose
    user.press("esc")
    assert "═ Keys ═" not in user.text
    assert user.sent == []


def test_the_scenes_own_help_gets_the_keys_for_cards_and_other_dialogs_do_not():
    scene = Scene(DEFENDING, (Action("help", "Help", "?"),))
    user = User(scene)
    user.press("?")
    assert user.sent == ["help"]
    user.show(replace(scene, dialog=Dialog("Help", ("Choose a card.",), (CLOSE,)), question=1))
    assert "Shift+J Q K A" in user.text
    assert "Choose a card." in user.text
    user.show(replace(scene, dialog=Dialog("Rules", ("Beat or take.",), (CLOSE,)), question=2))
    assert "Shift+J Q K A" not in user.text


def test_buttons_promise_no_letters_while_a_line_is_being_typed():
    user = User(SCENES["defending"])
    user.press(":")
    assert "Take" in user.text
    assert "t Take" not in user.text


def test_escape_goes_back_by_role_whatever_the_id():
    user = User(Scene(WAITING, (Action("back", "Not this one"), Action("x1", "Back", role="back"))))
    user.press("esc")
    assert user.sent == ["x1"]
