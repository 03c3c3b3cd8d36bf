import json
from dataclasses import replace

import pytest

from durnius_p2p.analysis.review import Finding
from durnius_p2p.rules.moves import PASS, TAKE
from durnius_p2p.rules.records import replay_record
from durnius_p2p.screens.history import HistoryScreen
from durnius_p2p.screens.review import open_review, what_was_better
from durnius_p2p.words import Problem, say
from tests.support.disputes import Reader, blunder


def after_a_deal(record, seat):
    reader = Reader(HistoryScreen)
    open_review(reader.navigator, record, ("Ona", "Jonas"), seat)
    reader.wait()
    return reader


def test_a_costly_move_is_listed_and_shown_as_its_player_saw_it():
    reader = after_a_deal(replay_record(blunder()), 0)
    row = reader.page.items[0]
    assert str(row.label) == "Move 2: Ona beats 10♣ with A♠."
    assert str(row.detail).startswith("Estimate: ")
    page = reader.choose(row.id)
    assert (page.move, page.board.table) == (1, (("TC", None),))
    assert "Better was “Beat 10♣ with Q♣" in str(page.note)
    assert reader.choose("back").focus == row.id


def test_the_review_opens_from_the_replay_and_leads_back_into_it():
    reader = Reader(HistoryScreen)
    assert not reader.drop(json.dumps(blunder()).encode()).note
    reader.choose("review")
    assert "Better was" in str(reader.choose("move 2").note)
    assert str(reader.choose("back").title) == "Past matches"


def test_a_review_with_nothing_to_say_says_so():
    page = after_a_deal(replay_record({**blunder(), "moves": ["attack TC"]}), 0).page
    assert str(page.lines[-1]) == "No move was clearly worse than another."


def test_an_exact_result_is_told_apart_from_an_estimate():
    finding = Finding(9, 0, TAKE, PASS, True, 1, 0, say("it wins by force"))
    assert str(what_was_better(finding)).startswith("Certain: This lost a won ending.")


def test_an_unopened_deal_is_refused_with_its_reason():
    with pytest.raises(Problem, match="never opened"):
        after_a_deal(replace(replay_record(blunder()), deck=None), 0)
