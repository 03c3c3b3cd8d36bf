"""Crashes and bad networks. The host is played by the test, so the match stands still while things break."""

import signal

import pytest

from tests.support.processes import CODE, assert_one_fair_match, audit

BOT = ["--autoplay", "easy"]


def seat_three(lan, *options):
    host = lan.start_on(
        1, "host", "--name", "Ona", "--players", 3, "--deals", 1, "--deck", 24, *CODE, *options
    )
    jonas = lan.start_on(2, "join", "--name", "Jonas", *CODE, *BOT, *options)
    host.expect("notice", message="Jonas is here.")
    ruta = lan.start_on(3, "join", "--name", "Rūta", *CODE, *BOT, *options)
    return host, jonas, ruta


def test_the_host_is_killed_and_resumes_with_the_same_hand(lan):
    host, jonas, ruta = seat_three(lan)
    turn = host.expect("turn")
    host.kill()
    host = lan.start_on(1, "resume")
    assert host.expect("turn") == turn
    host.send(turn["legal"][0])
    host.play_until("end")
    assert_one_fair_match([host, jonas, ruta], 1)


def test_a_guest_is_killed_in_mid_shuffle_and_resumes(lan):
    host, jonas, ruta = seat_three(lan)
    jonas.expect("seated")
    jonas.kill()
    jonas = lan.start_on(2, "resume", *BOT)
    host.play_until("end")
    assert_one_fair_match([host, jonas, ruta], 1)


@pytest.mark.parametrize(
    "repair",
    [
        "ip link set cable2 up",
        "ip -n pc2 address flush dev lan; ip -n pc2 address add 198.51.100.102/24 dev lan; ip link set cable2 up",
        "for n in 1 2 3; do ip -n pc$n address flush dev lan; ip -n pc$n address add 198.51.100.10$n/24 dev lan; done; "
        "ip link set cable2 up",
    ],
    ids=["same address", "new address", "new addresses for all"],
)
def test_play_goes_on_after_a_pulled_cable(lan, repair):
    host, jonas, ruta = seat_three(lan)
    turn = host.expect("turn")
    lan.configure("ip link set cable2 down")
    host.expect("notice", message="Jonas is unreachable.")
    lan.configure(repair)
    host.expect("notice", message="Jonas is back.")
    host.send(turn["legal"][0])
    host.play_until("end")
    assert_one_fair_match([host, jonas, ruta], 1)


def test_guests_who_are_isolated_from_each_other_play_through_the_host(lan):
    lan.configure("bridge link set dev cable2 isolated on; bridge link set dev cable3 isolated on")
    host, jonas, ruta = seat_three(lan)
    host.play_until("end")
    assert_one_fair_match([host, jonas, ruta], 1)


def test_a_walk_out_closes_every_log_and_blames_nobody(lan):
    host, jonas, ruta = seat_three(lan)
    host.expect("turn")
    jonas.process.send_signal(signal.SIGINT)
    assert [player.finish() for player in (host, jonas, ruta)] == [4, 4, 4]
    for player in (host, jonas, ruta):
        verdict = audit(player.log)
        assert (verdict["verdict"], verdict["blame"]) == ("unfinished", [])
        assert verdict["reason"].startswith("Jonas (seat 2) left before the end.")


def test_the_table_gives_up_on_a_player_who_never_comes_back(lan):
    host, jonas, ruta = seat_three(lan, "--patience", 8)
    turn = host.expect("turn")
    jonas.kill()
    host.send(turn["legal"][0])
    host.play_until("end")
    assert [host.finish(), ruta.finish()] == [4, 4]
    assert "gave up waiting for Jonas (seat 2)." in audit(host.log)["reason"]
