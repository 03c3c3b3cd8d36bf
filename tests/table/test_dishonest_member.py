"""What an altered program can say to honest, running tables."""

import secrets

import trio
from msgspec.structs import replace

from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net.addresses import read_address
from durnius_p2p.net.messages import Place, Plan, Tally
from durnius_p2p.protocol import lines
from durnius_p2p.protocol.terms import Holder, Terms
from durnius_p2p.rules.options import Rules
from durnius_p2p.table import events
from durnius_p2p.storage.home import Home
from durnius_p2p.table.roster import Roster
from durnius_p2p.screens.scene import Lobby
from tests.support import processes
from tests.support.people import names, room, start_match, until
from tests.support.processes import Party, audit
from tests.table.member import Member

SHORT = Rules(deck=24)
ENDLESS = 10**6


def stacked_shuffle(cheat):
    entry = cheat.seat.entry(cheat.match)
    return lines.signed(replace(entry, body=lines.Shuffle(b"all trumps")), cheat.seat.signer)


def closing(cheat, reason, silent=()):
    return cheat.seat.closing(cheat.match, cheat.match.step, reason, silent)


async def alarm(person):
    dialog = await person.see(lambda scene: scene.dialog and scene.dialog.alarm and scene.dialog)
    return " ".join(map(str, dialog.lines))


def terms_for(member, victim, rules):
    seats = (
        Holder("Ona", member.heard[victim].next_key, victim, False),
        Holder("Ghost", Signer(secrets.token_bytes(32)).key, bytes(32), False),
    )
    return Terms(1, bytes(32), "2026-01-01T18:00:00Z", rules, None, seats)


async def test_every_honest_program_reports_a_cheat_and_exits_with_1_without_waiting_for_them():
    bot = ["--autoplay", "easy", "--patience", ENDLESS]
    with Party() as party:
        host, join = party.host_on_loopback("--players", 3, "--deck", 24, *bot)
        guest = party.start(*join, *processes.CODE, *bot)
        async with room() as here:
            cheat = await Member().join(here.nursery, read_address(join[1]))
            await cheat.until_my_shuffle()
            cheat.send(stacked_shuffle(cheat))
            assert [await trio.to_thread.run_sync(player.finish) for player in (host, guest)] == [1, 1]
    for player in (host, guest):
        end = player.last("end")
        assert (end["verdict"], end["reason"].startswith("Petras broke the rules")) == ("violation", True)
        assert audit(player.log)["blame"] == [cheat.seat.number]


async def test_evidence_that_comes_after_the_end_changes_the_verdict_on_every_screen():
    async with room() as here:
        ona = await here.host("Ona", SHORT)
        jonas = await here.join("Jonas")
        cheat = await Member().join(here.nursery, here.address)
        await ona.lobby(lambda lobby: "Petras" in names(lobby.chairs))
        await start_match(ona, jonas)
        await cheat.until_my_shuffle()
        cheat.send(closing(cheat, "silent", (1,)))
        for person in (ona, jonas):
            await person.press("Close")
        cheat.send(closing(cheat, "left"))
        for person in (ona, jonas):
            assert "Petras broke the rules" in await alarm(person)
            assert [event.verdict for event in person.heard(events.Ended)] == ["unfinished", "violation"]
        assert [past.verdict for past in Home().history()] == ["violation"] * 2


async def test_a_cheat_who_then_turns_a_player_out_does_not_hide_the_verdict():
    async with room() as here:
        ona = await here.host("Ona", SHORT)
        cheat = await Member().join(here.nursery, here.address)
        await start_match(ona)
        await cheat.until_my_shuffle()
        cheat.send(stacked_shuffle(cheat))
        await alarm(ona)
        cheat.usurp(members=(cheat.signer.key,))
        await ona.gone.wait()
        assert [report.verdict for report in ona.outcome] == ["violation"]
        assert str(ona.stage.farewell[-1]) == "The host has taken you off the table."


async def test_a_removed_player_never_hears_the_new_code():
    async with room() as here:
        ona = await here.host("Ona")
        member = await Member().join(here.nursery, here.address)
        old = ona.page.code
        await ona.press("Remove", chair="Petras")
        await until(lambda: member.cut_off)
        assert ona.page.code != old
        assert {plan.code for plan in member.plans} == {old}


async def test_terms_that_a_host_leaves_behind_are_not_signed_unasked():
    async with room() as here:
        ona = await here.host("Ona")
        member = await Member().join(here.nursery, here.address)
        member.usurp(proposal=terms_for(member, member.host, SHORT))
        await ona.see(lambda scene: scene.alert)
        member.say(left=True)
        await until(lambda: member.cut_off)
        assert not list(Home().folder.glob("seats/*"))


async def test_an_acceptance_is_for_the_terms_that_were_on_the_screen():
    async with room() as here:
        ona = await here.host("Ona")
        member = await Member().join(here.nursery, here.address)
        member.usurp(proposal=terms_for(member, member.host, SHORT))
        seen = await ona.see(lambda scene: scene.alert and scene.actions[0].command)
        member.usurp(proposal=terms_for(member, member.host, Rules(deck=52)))
        now = await ona.see(lambda scene: scene.actions[0].command != seen and scene.actions[0].command)
        for command in (seen, now[:-1]):  # Two terms whose hashes only start alike are easy to make.
            ona.desk.choose(command)
        ona.desk.choose("rules")
        await ona.see(lambda scene: scene.dialog)
        assert not list(Home().folder.glob("seats/*"))


async def test_an_odd_plan_and_score_are_shown_as_text_and_the_table_can_be_taken_back():
    escape = "\x1b[2J\u202e"
    async with room() as here:
        ona = await here.host("Ona")
        member = await Member().join(here.nursery, here.address)
        me = member.signer.key
        most = 2**53 - 1
        member.say(name=escape, addresses=(escape, ""), tally=Tally(most, ((member.host.hex(), most),)))
        places = (Place(escape), Place(me.hex()), Place(me.hex()), Place(me.hex(), "hard"))
        member.usurp(members=(me, me, member.host), places=(*places, Place("a"), Place("b")))
        lobby = await ona.lobby(lambda lobby: len(lobby.chairs) == 6)
        assert "\x1b" not in str(lobby.title) + "".join(names(lobby.chairs)) + "".join(lobby.addresses)
        member.say(plan=replace(member.presence.plan, places=tuple(map(Place, "abcdef"))))
        await ona.lobby(lambda lobby: names(lobby.chairs) == list("abcdef"))
        member.say(left=True)
        await ona.see(lambda scene: isinstance(scene.page, Lobby) and scene.page.chairs[-1].me)


async def test_made_up_rows_of_the_score_do_not_swell_an_honest_presence():
    async with room() as here:
        await here.host("Ona")
        member = await Member().join(here.nursery, here.address)
        real = (("Bot 1", 1), (member.host.hex(), 2))
        member.say(tally=Tally(1, (*real, *((f"{n:\x01<64}", 3) for n in range(30)))))
        await until(lambda: member.heard[member.host].tally.matches)
        assert member.heard[member.host].tally == Tally(1, real)


def test_members_who_come_and_go_without_end_are_forgotten():
    signer = Signer(bytes(32))
    roster = Roster(signer, Plan(0, signer.key, (signer.key,), (), None, SHORT, None, (), None), {})
    first = secrets.token_bytes(32)
    roster.silence_seconds(first)
    roster.now = 60
    assert roster.is_gone(first)
    for _ in range(100):
        roster.silence_seconds(machine := secrets.token_bytes(32))
        roster.forget_all_but([machine])
    assert roster.silence_seconds(first) == 0
