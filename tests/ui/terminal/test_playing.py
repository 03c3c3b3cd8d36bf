"""What keys and clicks do at the card table."""

from dataclasses import replace

import pytest

from durnius_p2p.screens.scene import Action, Dialog, Play, Scene
from tests.ui.terminal.samples import ACTIONS, DEFENDING, OVER, SCENES, WAITING, Sitter, beat, lead


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        (["enter"], ["beat 6S 9S"]),
        ([" "], ["beat 6S 9S"]),
        (["right", "enter"], ["beat 8D TD"]),
        (["0", "enter"], ["beat 8D TD"]),
        (["left", "enter"], ["card 7C"]),
        (["tab", "tab", "enter"], []),
        (["tab", "tab", "enter", "enter"], ["beat 6S 7H"]),
        (["end", "enter", "right", "enter"], ["beat 8D AH"]),
        (["end", "enter", "2"], ["beat 8D AH"]),
        (["end", "enter", "č"], ["beat 8D AH"]),
        (["end", "enter", "esc", "left", "left", "enter"], ["card QC"]),
        (["end", "enter", "t"], ["take"]),
        (["T"], ["take"]),
        (["е"], ["take"]),
        (["down", "right", "enter"], ["hint"]),
        (["down", "up", "enter"], ["beat 6S 9S"]),
        ([":", *"take it", "backspace", "backspace", "backspace", "enter"], ["take"]),
        (["/", "q", "esc", "enter"], ["beat 6S 9S"]),
        (["ctrl c"], ["quit now"]),
    ],
)
def test_keys_send_what_the_player_means(keys: list[str], sent: list[str]) -> None:
    sitter = Sitter(SCENES["defending"])
    sitter.press(*keys)
    assert sitter.sent == sent


def test_one_click_plays_a_card_or_presses_a_button() -> None:
    sitter = Sitter(SCENES["defending"])
    for text in ["10♦", "Q♣", "Hint"]:
        sitter.click(text)
    assert sitter.sent == ["beat 8D TD", "card QC", "hint"]


def test_a_card_with_two_targets_lets_the_player_click_the_one_to_beat() -> None:
    sitter = Sitter(SCENES["defending"])
    sitter.click("A♥")
    assert "1 Beat 6♠ with A♥" in sitter.text
    assert "2 Beat 8♦ with A♥" in sitter.text
    sitter.click("│8♦")
    assert sitter.sent == ["beat 8D AH"]


def test_a_card_can_be_led_alone_or_with_others_of_its_rank() -> None:
    board = replace(DEFENDING, table=(), plays=(lead("7C", "7H"), lead("7C"), lead("7H")))
    sitter = Sitter(Scene(board))
    sitter.press("enter", "enter", "enter", "right")
    assert "║7♣" in sitter.text
    assert "║7♥" in sitter.text
    sitter.press("enter")
    assert sitter.sent == ["attack 7C", "attack 7C 7H"]


def test_enter_never_takes_even_when_nothing_else_can_be_done() -> None:
    sitter = Sitter(Scene(replace(DEFENDING, plays=()), ACTIONS))
    sitter.press("enter", " ", "enter")
    assert sitter.sent == []


def test_a_button_does_not_keep_the_focus_for_the_next_enter() -> None:
    sitter = Sitter(SCENES["defending"])
    sitter.press("down", "enter", "enter")
    assert sitter.sent == ["take", "beat 6S 9S"]


def test_enter_goes_on_after_a_deal_but_never_leaves() -> None:
    staying = Sitter(Scene(OVER, (Action("next", "Next deal", primary=True), Action("leave", "Leave"))))
    leaving = Sitter(Scene(OVER, (Action("leave", "Leave", primary=True),)))
    staying.press("enter")
    leaving.press("enter")
    assert (staying.sent, leaving.sent) == (["next"], [])


def test_enter_on_a_question_about_leaving_stays() -> None:
    question = Dialog("Leave?", ("Sure?",), (Action("quit now", "Leave", "y"), Action("stay", "Stay")))
    sitter = Sitter(Scene(DEFENDING, ACTIONS, question))
    sitter.click("Q♣")
    sitter.press("t", "enter", "esc", "y")
    assert sitter.sent == ["stay", "stay", "quit now"]


def test_keys_and_clicks_typed_ahead_of_a_turn_play_nothing() -> None:
    sitter = Sitter(Scene(WAITING))
    sitter.press("enter")
    sitter.show(Scene(DEFENDING))
    sitter.press("enter", "right", "enter")
    sitter.click("9♠")
    assert sitter.sent == []
    sitter.look()
    sitter.press("enter")
    assert sitter.sent == ["beat 8D TD"]


def test_a_held_enter_plays_one_card_only() -> None:
    sitter = Sitter(Scene(DEFENDING))
    sitter.press("enter")
    sitter.show(Scene(replace(DEFENDING, hand=("7C", "TD"), plays=(beat("8D", "TD"),))))
    for _ in range(60):
        sitter.look(1 / 30)
        sitter.press("enter")
    assert sitter.sent == ["beat 6S 9S"]


def test_the_cursor_stays_on_the_card_that_the_player_chose_while_waiting() -> None:
    sitter = Sitter(Scene(WAITING))
    sitter.press("0")
    sitter.show(Scene(replace(DEFENDING, hand=("6D", *DEFENDING.hand))))
    sitter.look()
    sitter.press("enter")
    assert sitter.sent == ["beat 8D TD"]


def test_a_hint_marks_its_card_and_brings_the_cursor_to_it() -> None:
    sitter = Sitter(Scene(DEFENDING))
    sitter.show(Scene(replace(DEFENDING, hinted=("TD",))))
    assert "╔═!" in sitter.text
    sitter.press("enter")
    assert sitter.sent == ["beat 8D TD"]


def test_a_throw_in_can_be_picked_before_the_turn_and_is_marked() -> None:
    board = replace(WAITING, plays=(Play("queue 7C", "Throw in 7♣", "queue", ("7C",)),))
    sitter = Sitter(Scene(board))
    sitter.press("enter", "tab", "enter")
    assert sitter.sent == ["queue 7C"]
    sitter.show(Scene(replace(board, queued="7C")))
    assert "╔═✓" in sitter.text


def test_up_and_down_cross_the_rows_of_a_very_long_hand() -> None:
    sitter = Sitter(SCENES["longest hand"])
    sitter.press("home", "down", "enter", "up", "enter")
    assert sitter.sent == ["card QC", "card 4D"]
