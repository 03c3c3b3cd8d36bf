"""audit, replay and history."""

import json
from pathlib import Path

import pytest

from durnius_p2p.cli.main import main
from tests.support.memory import MemoryTable, fair_log

GAMES = Path(__file__).parents[1] / "games"


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "log.jsonl").write_bytes(fair_log(2))
    return path


def says(capsys, *arguments):
    status = main(list(map(str, arguments)))
    return status, *capsys.readouterr()


def test_the_audit_explains_a_fair_match(log, capsys):
    status, out, _ = says(capsys, "audit", log)
    assert status == 0
    for part in (
        "Fair: the whole match of 2 deals checks out",
        "Players: Ona and Jonas",
        "every signature, and every shuffle",
        "Deal 2: ",
        "Times the durnius",
    ):
        assert part in out


def test_the_audit_counts_the_deals_that_stand_in_a_cut_log(log, capsys):
    log.write_bytes(b"".join(fair_log(2).splitlines(keepends=True)[:-12]))
    status, out, _ = says(capsys, "audit", log)
    assert status == 4
    assert "Unfinished: 1 deal fair, deal 2 abandoned." in out


def test_logs_of_different_matches_get_a_verdict_each(log, tmp_path, capsys):
    (other := tmp_path / "other").write_bytes(
        MemoryTable(seed=5).play(lambda match: match.step == 3).logs[0].data()
    )
    status, out, _ = says(capsys, "audit", "--json", log, other)
    assert (status, [json.loads(line)["verdict"] for line in out.splitlines()]) == (4, ["fair", "unfinished"])


def test_the_records_of_a_log_replay_to_themselves(log, tmp_path, capsys):
    status, records, _ = says(capsys, "replay", "--json", log)
    (path := tmp_path / "records").write_text(records)
    assert (status, len(records.splitlines())) == (0, 2)
    assert says(capsys, "replay", "--json", path)[:2] == (0, records)


def test_an_illegal_move_gives_status_1_and_the_next_record_is_still_read(capsys):
    status, out, _ = says(capsys, "replay", "--json", GAMES / "edges.jsonl")
    assert (status, len(out.splitlines())) == (1, 9)


def test_a_line_that_is_no_record_is_reported_by_number(tmp_path, capsys):
    record = (GAMES / "default.jsonl").read_text().splitlines()[0]
    (path := tmp_path / "records").write_text(f"{record}\n\n{record.replace('AH', 'KH', 1)}\n{record}\n")
    status, out, errors = says(capsys, "replay", "--json", path)
    assert (status, len(out.splitlines())) == (3, 2)
    assert "Line 3 is not a game record: The deck must hold each" in errors


def test_replay_jumps_to_a_deal_and_a_move_with_all_hands_open(capsys):
    _, out, _ = says(capsys, "replay", GAMES / "default.jsonl", "--deal", 1, "--move", 2)
    assert "move 2 of 55: #0 beats J♠ with Q♠" in out
    assert "#1: 6♥ 10♦ J♥ A♦ A♥" in out
    assert says(capsys, "replay", GAMES / "default.jsonl", "--deal", 99)[0] == 2
