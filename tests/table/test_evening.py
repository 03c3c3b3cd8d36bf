from durnius_p2p.net.addresses import read_address
from durnius_p2p.rules.options import Rules
from durnius_p2p.table import events
from durnius_p2p.storage.home import Home
from durnius_p2p.screens.scene import Board, Menu
from tests.support.people import names, play_deal, room, start_match

SHORT = Rules(deck=24)


async def test_an_evening_with_pairs_a_latecomer_and_a_host_who_leaves():
    async with room() as here:
        ona = await here.host("Ona")
        jonas, ruta, petras = [await here.join(name) for name in ("Jonas", "Rūta", "Petras")]
        await ona.press("Two against two")
        await ona.press("With Jonas")
        lobby = await petras.lobby(lambda lobby: lobby.chairs[0].pair is not None)
        assert [(chair.name, chair.pair) for chair in lobby.chairs] == [
            ("Ona", 0),
            ("Rūta", 1),
            ("Jonas", 0),
            ("Petras", 1),
        ]
        await start_match(ona, jonas, ruta, petras)
        await ona.see(lambda scene: isinstance(scene.page, Board))

        egle = await here.join("Eglė")
        assert names((await egle.lobby(lambda lobby: lobby.bench)).bench) == ["Eglė"]
        await ona.press("Leave")
        await ona.press("Leave when this deal ends")
        await play_deal(ona, jonas, ruta, petras)
        await ona.gone.wait()
        assert [report.verdict for report in ona.outcome] == ["fair"]
        assert not egle.heard(events.Moved)
        first = jonas.heard(events.DealEnded)[0].durnius

        for person in (jonas, ruta, petras):
            await person.press("Close")
        await jonas.press("Give a seat", chair="Eglė")
        lobby = await egle.lobby(lambda lobby: not lobby.bench and lobby.chairs[0].evening_score is not None)
        assert (str(lobby.title), lobby.listed) == ("Jonas's table", False)
        lost = {"Rūta": int(1 in first), "Jonas": int(2 in first), "Petras": int(3 in first), "Eglė": 0}
        assert {chair.name: chair.evening_score for chair in lobby.chairs} == lost

        await start_match(jonas, ruta, petras, egle)
        await play_deal(jonas, ruta, petras, egle)
        assert {one.name: one.evening_score - one.score for one in egle.page.players} == lost
        await egle.press("Back to the lobby")
        await ruta.press("Close")
        assert [(event.verdict, event.reason) for event in ruta.heard(events.Ended)] == [("fair", None)] * 2
        assert len({event.log for event in ruta.heard(events.Ended)}) == 2


async def test_a_newcomer_joins_the_new_host_with_the_old_code_after_the_host_crashes():
    async with room() as here:
        ona = await here.host("Ona")
        jonas, ruta = await here.join("Jonas"), await here.join("Rūta")
        await jonas.lobby(lambda lobby: len(lobby.chairs) == 3)
        ona.life.cancel()
        lobby = await ruta.lobby(lambda lobby: str(lobby.title) == "Jonas's table")
        await here.join("Petras", address=read_address(lobby.addresses[0]))
        await jonas.press("Remove", chair="Ona")
        await ruta.lobby(lambda lobby: names(lobby.chairs) == ["Jonas", "Rūta", "Petras"])


async def test_the_host_arranges_the_table_and_a_guest_can_ask_for_a_change():
    async with room() as here:
        ona = await here.host("Ona")
        twin = await here.join("Ona")
        await ona.press("Add a bot")
        await ona.press("hard")
        await ona.press("Move up", chair="Bot 1")
        ona.desk.choose("preset perevodnoy")
        ona.desk.choose("rule teams true")
        assert "cannot be played with transfers" in str(
            await ona.see(lambda s: s.notice and s.notice.tone == "bad" and s.notice.text)
        )
        await ona.press("Start")
        await twin.see(lambda scene: scene.alert)
        assert names(twin.page.chairs) == ["Ona", "Bot 1", "Ona (2)"]
        assert "The defender may pass the attack on with a card of the same rank." in map(
            str, twin.page.rules
        )
        assert str(twin.page.chairs[1].notes[0]) == "bot, run by Ona"

        twin.desk.choose("rule deck 52")
        await twin.press("Ask for a change")
        await ona.lobby(lambda lobby: lobby.settings)
        ona.desk.choose("rule deck 24")
        await start_match(ona, twin)
        board = await twin.see(
            lambda scene: isinstance(scene.page, Board) and scene.page.trump and scene.page
        )
        assert board.stock + sum(player.cards for player in board.players) + len(board.table) == 24
        assert Home().settings.rules == Rules.preset("perevodnoy", deck=24)
        assert len(list((Home().folder / "logs").iterdir())) == 2


async def test_a_removed_player_is_told_and_cannot_come_back_with_the_old_code():
    async with room() as here:
        ona = await here.host("Ona")
        jonas = await here.join("Jonas")
        await ona.press("Remove", chair="Jonas")
        await jonas.gone.wait()
        assert jonas.outcome == "The host has taken you off the table."
        again = here.knock("Jonas")
        await again.gone.wait()
        assert "code is wrong" in again.outcome


async def test_a_mistyped_code_is_asked_for_again_and_read_from_a_lithuanian_keyboard():
    async with room() as here:
        await here.host("Ona")
        jonas = here.knock("Jonas", code=None)
        await jonas.see(lambda scene: isinstance(scene.page, Menu) and scene.page.prompt)
        jonas.desk.choose("code 111111")
        await jonas.see(lambda scene: scene.notice and "code is wrong" in str(scene.notice.text))
        jonas.desk.choose("code ėūč-9ą ę")
        await jonas.lobby(lambda lobby: names(lobby.chairs) == ["Ona", "Jonas"])


async def test_a_person_is_asked_whether_to_go_on_waiting_for_someone_unreachable():
    async with room() as here:
        ona = await here.host("Ona", SHORT, patience_seconds=5, autoplay=None)
        jonas = await here.join("Jonas")
        await start_match(ona, jonas)
        await play_deal(ona, jonas)
        jonas.life.cancel()
        await ona.press("Next deal")
        await ona.see(lambda scene: "Waiting for Jonas: unreachable" in str(scene.page.status))
        await ona.press("End the match")
        dialog = await ona.see(
            lambda scene: scene.dialog and "over" in str(scene.dialog.title) and scene.dialog
        )
        assert "Ona gave up waiting for Jonas." in map(str, dialog.lines)
        assert ona.heard(events.Ended)[0].verdict == "unfinished"
