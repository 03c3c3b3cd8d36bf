import json
import os
import random
import stat
import time

import pytest

from tests.support.processes import CODE, assert_one_fair_match, audit, run

BOT = ["--autoplay", "easy"]


def crash_late(party, log):
    """A host who is killed on their fourth turn, a copy of their log from their first, and their guest."""
    host, join = party.host_on_loopback("--players", 2, "--deals", 1, "--deck", 24, "--log", log)
    guest = party.start(*join, *CODE, *BOT)
    turn = host.expect("turn")
    early = log.read_bytes()
    for _ in range(3):
        host.send(turn["legal"][0])
        turn = host.expect("turn")
    host.kill()
    return turn, early, guest


HARM = {
    "torn last line": lambda now, early: now[:-40],
    "older copy": lambda now, early: early,
    "re-saved": lambda now, early: now.decode().replace("\n", "\r\n").encode("utf-16"),
    "changed in the middle": lambda now, early: now.replace(b'"step":5,', b'"step":6,'),
    "emptied": lambda now, early: b"",
}


@pytest.mark.parametrize("harm", HARM.values(), ids=HARM.keys())
def test_a_seat_resumes_at_the_same_turn_whatever_happened_to_its_log(party, tmp_path, harm):
    log = tmp_path / "match.jsonl"
    turn, early, guest = crash_late(party, log)
    log.write_bytes(harm(log.read_bytes(), early))
    host = party.start("resume", "--no-phones", log)
    assert host.expect("turn") == turn
    host.send(turn["legal"][0])
    host.play_until("end")
    assert host.log == log
    assert_one_fair_match([host, guest], 1)


def test_a_seat_that_is_killed_again_and_again_never_signs_twice(party, tmp_path):
    host, join = party.host_on_loopback("--players", 2, "--deals", 3, home=tmp_path / "host")
    guest = party.start(*join, *CODE, *BOT)
    guest.expect("seated")
    chance = random.Random(4)
    for _ in range(5):
        host.send(host.expect("turn")["legal"][0])
        time.sleep(chance.uniform(0, 0.01))
        guest.kill()
        guest = party.start("resume", "--no-phones", *BOT)
    host.play_until("end")
    assert_one_fair_match([host, guest], 3)


def test_a_second_process_on_a_seat_is_refused_and_a_crash_is_pointed_out(party, home):
    me = party.start("play", "--deals", 1, "--deck", 24)
    me.expect("turn")
    second = run("resume", "--ui", "json")
    assert (second.returncode, "in use" in json.loads(second.stdout)["message"]) == (2, True)
    (seat_file,) = (home / "seats").glob("*.json")
    assert os.name == "nt" or stat.S_IMODE(seat_file.stat().st_mode) == 0o600
    me.kill()
    assert audit()["verdict"] == "unfinished"
    assert "Resume the match" in run(stdin="q\n").stdout
    assert_one_fair_match([party.start("resume", "--no-phones", *BOT)], 1)


def test_a_write_that_fails_stops_the_seat_and_it_can_be_resumed(party, tmp_path):
    resource = pytest.importorskip("resource")
    host, join = party.host_on_loopback("--players", 2, "--deals", 1, *BOT, home=tmp_path / "host")
    limit = (30_000, 30_000)
    guest = party.start(
        *join, *CODE, *BOT, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    message = guest.expect("error")["message"]
    assert "Cannot write" in message
    assert "durnius-p2p resume" in message
    assert guest.finish() == 4
    assert_one_fair_match([host, party.start("resume", "--no-phones", *BOT)], 1)


def test_an_interrupted_match_can_be_given_up_from_the_menu(party, home):
    me = party.start("play", "--name", "Ona")
    me.expect("turn")
    me.kill()
    run(stdin="give-up\ny\nq\n")
    assert audit()["reason"].startswith("Ona (seat 1) left before the end.")
    assert not list((home / "seats").glob("*.json"))
