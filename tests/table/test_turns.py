"""Pace and help, in practice games. trio's mock clock makes the pauses free, and exact."""

import trio

from durnius_p2p.rules.moves import PASS, Move
from durnius_p2p.rules.options import Rules
from durnius_p2p.table import events, visit
from durnius_p2p.app.desk import Desk
from durnius_p2p.storage.home import Home
from durnius_p2p.screens.scene import Board
from durnius_p2p.table.stage import Stage
from tests.support.people import room

TWO = visit.Setup(Rules(), seats=2, bots=1, level="easy")


async def play_until(person, wanted):
    """Deal after deal, until the board is as wanted."""
    while True:
        scene = await person.see(lambda s: isinstance(s.page, Board) and (s.alert or wanted(s.page)) and s)
        if wanted(scene.page):
            return scene.page
        person.move()
        await person.see(lambda later: later.page != scene.page)  # noqa: B023


def my_moves(person):
    return [event.move for event in person.heard(events.Moved) if event.seat == 0]


def can_choose_a_throw_in(board):
    """And the defender has room for it, so that its turn will come."""
    has_room = len(board.table) == 1 and board.players[1].cards > 1
    return has_room and board.plays and board.plays[0].kind == "queue"


async def what_follows(person, command):
    """The player's next move, or the question that comes before it."""
    past = len(person.events)

    def theirs(event):
        return isinstance(event, events.Turn) or (isinstance(event, events.Moved) and event.seat == 0)

    person.desk.choose(command)
    return await person.see(lambda scene: next(filter(theirs, person.events[past:]), None))


async def test_a_pass_with_nothing_to_throw_is_made_for_the_player_but_never_at_once(autojump_clock):
    async with room() as here:
        ona, times = here.practise(TWO, paced=True), []
        ona.desk.listeners.append(
            lambda event: isinstance(event, events.Moved) and times.append((trio.current_time(), event))
        )
        await play_until(ona, lambda board: my_moves(ona).count(PASS) >= 4)
    assert (PASS,) not in [turn.view.legal for turn in ona.heard(events.Turn)]
    delays = {
        round(at - times[n - 1][0], 1)
        for n, (at, moved) in enumerate(times)
        if moved == events.Moved(0, PASS)
    }
    assert min(delays) >= 0.7
    assert max(delays) <= 1.9


async def test_passing_for_the_player_can_be_switched_off_for_good():
    async with room() as here:
        ona = here.practise(TWO)
        await ona.press("Options")
        await ona.press("I will pass myself")
        await play_until(ona, lambda board: (PASS,) in [turn.view.legal for turn in ona.heard(events.Turn)])
    assert Home().settings.auto_pass is False


async def test_a_throw_in_can_be_chosen_before_ones_turn(autojump_clock):
    async with room() as here:
        ona = here.practise(TWO, paced=True)
        play = (await play_until(ona, can_choose_a_throw_in)).plays[0]
        assert await what_follows(ona, play.command) == events.Moved(0, Move("attack", play.cards))


async def test_done_for_this_bout_passes_although_a_card_would_fit(autojump_clock):
    async with room() as here:
        ona = here.practise(TWO, paced=True)
        await play_until(ona, can_choose_a_throw_in)
        (done,) = (action for action in ona.desk.scene.actions if str(action.label) == "Done for this bout")
        assert await what_follows(ona, done.command) == events.Moved(0, PASS)


async def test_a_hint_is_a_legal_move_and_the_last_bout_and_the_rules_can_be_called_up():
    async with room() as here:
        ona = here.practise(TWO)
        board = await play_until(ona, lambda board: board.my_turn and board.discard and not board.table)
        await ona.press("Hint")
        assert await ona.see(lambda scene: scene.page.hinted) in [play.cards for play in board.plays]
        await ona.press("Last bout")
        assert (await ona.see(lambda scene: scene.dialog)).table
        await ona.press("Close")
        await ona.press("Rules")
        assert "36 cards, six to ace." in map(str, (await ona.see(lambda scene: scene.dialog)).lines)


async def test_time_asleep_is_not_counted(mock_clock):
    stage = Stage(Desk(), Home())
    before = stage.now()
    mock_clock.jump(3600)
    assert stage.now() - before <= 1
