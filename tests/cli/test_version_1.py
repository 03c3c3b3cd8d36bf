"""What version 1 stored opens whole."""

import json
import shutil
from pathlib import Path

from durnius_p2p import Rules
from durnius_p2p.storage.home import Home, Settings
from tests.support.processes import audit

FROZEN = Path(__file__).parents[1] / "vectors" / "home"


def test_version_1_settings_and_history_are_read(home):
    shutil.copytree(FROZEN, home)
    rules = Rules.preset("perevodnoy")
    assert Home().settings == Settings(name="Rūta", language="lt", ui="web", auto_pass=False, rules=rules)
    assert [(past.players, past.verdict) for past in Home().history()] == [(("Rūta", "Bot 1"), "unfinished")]


def test_a_version_1_seat_resumes_at_its_turn_and_finishes(home, party):
    shutil.copytree(FROZEN, home)
    me = party.start("resume", cwd=home)
    turn = me.expect("turn")
    assert turn == json.loads((FROZEN / "turn.json").read_text())
    me.send(turn["legal"][0])
    me.play_until("end")
    assert me.finish() == 0
    assert audit(home / "match.jsonl")["verdict"] == "fair"
