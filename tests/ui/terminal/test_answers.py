"""No key or click answers what the player has not seen, and none counts twice."""

from dataclasses import replace

import pytest

from durnius_p2p.screens.inputs import Choice
from durnius_p2p.screens.scene import REACTION_SECONDS, Action, Dialog, Scene
from tests.ui.terminal.samples import ACTIONS, CLOSE, DEFENDING, HOSTING, SCENES, START, THROWING, picking
from tests.ui.terminal.user import User


def test_an_answer_names_the_question_that_was_drawn():
    user = User(Scene(DEFENDING, ACTIONS, question=7))
    user.display.show(Scene(DEFENDING, ACTIONS, question=8))
    user.press("t", "h")
    assert user.inputs == [Choice("take", 7), Choice("hint", 8)]


@pytest.mark.parametrize(
    ("seconds", "sent"), [(REACTION_SECONDS - 0.01, []), (REACTION_SECONDS + 0.01, ["host"])]
)
@pytest.mark.parametrize("gesture", [lambda user: user.press("enter"), lambda user: user.click("Host a")])
def test_enter_and_clicks_count_only_once_a_new_question_could_be_seen(gesture, seconds, sent):
    user = User(Scene(START))
    user.show(Scene(START, question=1))
    user.look(seconds)
    gesture(user)
    assert user.sent == sent


def test_several_cards_can_be_picked_quickly_by_mouse_or_by_key():
    clicker, typist = User(Scene(picking())), User(Scene(picking()))
    cards = ("7C", "7D", "7H")
    for count, text in enumerate(["║7♣", "│7♦", "│7♥"], 1):
        clicker.click(text)
        typist.press("enter", "7", pause=0.02)
        for user in (clicker, typist):
            user.show(Scene(picking(*cards[:count])))
    assert clicker.sent == typist.sent == ["pick 7C", "pick 7D", "pick 7H"]


def test_a_double_click_does_not_put_a_picked_card_back_but_a_later_click_does():
    user = User(Scene(picking()))
    place = user.find("7♦")
    user.display.click(*place)
    user.show(Scene(picking("7D")))
    user.look(0.45)
    user.display.click(*place)
    assert user.sent == ["pick 7D"]
    user.look()
    user.display.click(*place)
    assert user.sent == ["pick 7D", "unpick 7D"]


def test_a_double_click_on_a_chair_chooses_nothing_from_the_list_that_opens_under_it():
    user = User(Scene(HOSTING))
    user.click("Jonas")
    under_remove = user.find("Remove")
    user.press("esc")
    user.look()
    user.display.click(*under_remove)
    user.look(0.2)
    assert user.find("Remove") == under_remove
    user.display.click(*under_remove)
    assert user.sent == []


@pytest.mark.parametrize("key", ["enter", " ", "esc", "c"])
def test_a_held_key_closes_one_dialog_and_not_the_alarm_behind_it(key):
    close = replace(CLOSE, key="c")
    user = User(Scene(DEFENDING, dialog=Dialog("Rules", ("Beat or take.",), (close,))))
    user.press(key, pause=0.01)
    user.show(
        Scene(DEFENDING, dialog=Dialog("Cheating", ("Jonas cheated.",), (close,), alarm=True), question=1)
    )
    user.look(0.5)
    user.press(*[key] * 60, pause=1 / 30)
    assert user.sent == ["close"]
    user.look()
    user.press(key)
    assert user.sent == ["close", "close"]


def test_steps_through_a_replay_repeat_at_any_speed():
    user = User(SCENES["replay"])
    user.press(*["right"] * 3, pause=0.01)
    user.click(" previous ")
    user.click(" previous ")
    assert user.sent == ["next"] * 3 + ["previous"] * 2


@pytest.mark.parametrize("role", ["leave", "danger", "take"])
def test_a_bare_enter_gives_nothing_up_on_any_page(role):
    actions = (Action("costly", "Costly", primary=True, role=role),)
    scenes = [
        Scene(page, actions) for page in (HOSTING, replace(DEFENDING, plays=()), replace(START, items=()))
    ]
    scenes += [
        Scene(replace(START, items=actions)),
        Scene(START, dialog=Dialog("Sure?", ("Well?",), actions)),
    ]
    for scene in scenes:
        user = User(scene)
        user.press("enter")
        assert user.sent == []


@pytest.mark.parametrize("key", ["right", "tab", "9", "Q", "end", "down"])
def test_moving_among_the_cards_holds_the_window(key):
    user = User(Scene(THROWING, ACTIONS))
    user.press(key)
    assert user.sent == ["touch"]


def test_the_window_is_never_held_by_the_terminal_itself():
    user = User(Scene(DEFENDING))
    user.show(Scene(THROWING, question=1))
    user.show(Scene(replace(THROWING, hinted=("7H",)), question=1))
    assert "║7♥" in user.text
    assert user.sent == []


def test_an_enter_meant_for_pass_does_not_throw_a_card_that_has_just_come_to_fit():
    actions = (Action("pass", "Pass", "p", primary=True, role="pass"),)
    user = User(Scene(replace(picking(), plays=()), actions))
    assert "Enter: Pass" in user.text
    user.show(Scene(picking(), actions))
    user.press("enter")
    assert user.sent == []
