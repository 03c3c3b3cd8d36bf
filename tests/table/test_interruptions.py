"""Crashes at awkward moments, and Ctrl-C while the program is busy."""

import errno
import os
import stat
from pathlib import Path

import pytest
import trio

from durnius_p2p.net.addresses import Address
from durnius_p2p.rules.options import Rules
from durnius_p2p.table import events, files, seatfile, visit
from durnius_p2p.table.roster import Roster
from durnius_p2p.screens.scene import Board, Notice
from tests.support.people import names, room, start_match, until
from tests.table.member import Member

SHORT = Rules(deck=24)


def seat_of(home, number):
    (path,) = home.glob(f"seats/*-{number}.json")
    return path


async def crash(person):
    person.life.cancel()
    await person.gone.wait()


async def dealt(person):
    await person.see(lambda scene: isinstance(scene.page, Board) and scene.page.trump)


async def test_ctrl_c_ends_a_call_that_nobody_answers():
    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with listener, room() as here:
        jonas = here.knock("Jonas", address=Address("127.0.0.1", visit.port_of(listener)))
        async with await listener.accept():
            jonas.desk.choose("quit now")
            await jonas.gone.wait()
    assert jonas.outcome == "quit"


async def test_ctrl_c_while_a_log_is_checked_leaves_the_match_to_be_resumed(home):
    async with room() as here:
        ona = here.practise(visit.Setup(SHORT, seats=2, bots=1))
        await dealt(ona)
        await crash(ona)
        before = {path: path.read_bytes() for path in home.glob("*/*.json*")}
        ona = here.resume(seat_of(home, 0))
        ona.desk.choose("quit now")
        await ona.gone.wait()
    assert ona.outcome == "quit"
    assert {path: path.read_bytes() for path in home.glob("*/*.json*")} == before
    assert not seatfile.is_in_use(seat_of(home, 0))


async def test_a_practice_match_whose_log_is_lost_ends_as_unfinished(home):
    async with room() as here:
        ona = here.practise(visit.Setup(SHORT, seats=2, bots=1))
        await dealt(ona)
        await crash(ona)
        next(home.glob("logs/*")).unlink()
        ona = here.resume(seat_of(home, 0), asks=False)
        await ona.gone.wait()
    assert [report.verdict for report in ona.outcome] == ["unfinished"]


async def test_a_seat_does_not_wait_out_its_patience_for_a_match_that_has_ended_without_it(home):
    async with room() as here:
        ona = await here.host("Ona", SHORT, patience_seconds=0, autoplay="easy")
        jonas = await here.join("Jonas")
        await start_match(ona, jonas)
        await dealt(jonas)
        await crash(jonas)
        await ona.press("Close")
        jonas = here.resume(seat_of(home, 1), patience_seconds=10**6, autoplay="easy")
        await jonas.press("Close")
        assert [event.verdict for event in jonas.heard(events.Ended)] == ["unfinished"]
        await jonas.lobby(lambda lobby: names(lobby.chairs) == ["Ona", "Jonas"])


async def test_a_player_whose_program_stays_after_the_match_is_told_for_whom(monkeypatch):
    publish = Roster.publish

    def but_not_that_jonas_is_done(roster, presence):
        if not (presence.name == "Jonas" and presence.done):
            publish(roster, presence)

    monkeypatch.setattr(Roster, "publish", but_not_that_jonas_is_done)
    async with room() as here:
        ona = await here.host("Ona", SHORT, deals=1, autoplay="easy", patience_seconds=10**6)
        jonas = await here.join("Jonas", autoplay="easy")
        await start_match(ona, jonas)
        board = await ona.see(lambda scene: "You may quit" in str(scene.page.status) and scene.page)
        assert [player.name for player in board.players if player.awaited] == ["Jonas"]
        await ona.press("Quit")
        await ona.gone.wait()
    assert [report.verdict for report in ona.outcome] == ["fair"]
    assert str(ona.page.status) == "The match is over."


async def test_an_unattended_host_who_crashed_at_the_charter_proposes_again_to_the_next_guest(home):
    async with room() as here:
        ona = await here.host("Ona", SHORT, asks=False)
        jonas = await here.join("Jonas")
        member = Member()
        await until(lambda: list(home.glob("seats/*.json")))
        await crash(ona)
        ona = here.resume(seat_of(home, 0), asks=False)
        await ona.see(lambda scene: ona.heard(Notice))
        await jonas.press("Leave")
        lobby = await ona.lobby(lambda lobby: len(lobby.chairs) == 1)
        await member.join(here.nursery, Address("127.0.0.1", int(lobby.addresses[0].split(":")[1])))
        await member.until_my_shuffle()
        assert member.match.terms.names == ("Ona", "Petras")
        assert len(list(home.glob("logs/*"))) == 1


def test_a_file_that_another_program_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def as_on_windows(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.write_atomically(tmp_path / "seat", b"new", durable=True)
    assert (tmp_path / "seat").read_bytes() == b"new"


@pytest.mark.skipif(os.name == "nt", reason="Windows syncs no folders")
def test_a_shared_folder_that_cannot_be_synced_can_be_written(tmp_path, monkeypatch):
    def files_only(descriptor):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", files_only)
    files.write_atomically(tmp_path / "seat", b"new", durable=True)
    assert (tmp_path / "seat").read_bytes() == b"new"
