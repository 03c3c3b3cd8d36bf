"""People at one table, in one process and over loopback, who see scenes and press what is offered."""

from contextlib import asynccontextmanager

import trio

from durnius_p2p.app.desk import Desk
from durnius_p2p.net.addresses import Address
from durnius_p2p.problems import NoTable, first_problem
from durnius_p2p.rules.options import Rules
from durnius_p2p.screens.scene import Board, Lobby
from durnius_p2p.storage.home import Home
from durnius_p2p.table import events, joining, visit
from durnius_p2p.table.stage import Manner, Quit, Stage

CODE = "482913"
WAIT_SECONDS = 120


class Person:
    def __init__(self, name, manner):
        self.name = name
        self.desk = Desk()
        self.stage = Stage(self.desk, Home())
        self.guest = visit.Guest(name, manner, visit.Network("127.0.0.1", 0, mdns=False))
        self.events = []
        self.desk.listeners.append(self.events.append)
        self.outcome = None
        """The reports of their matches, or why they have no table."""
        self.gone = trio.Event()
        self.life = trio.CancelScope()

    async def live(self, activity):
        try:
            with self.life:
                self.outcome = await activity
        except* NoTable as group:
            self.outcome = str(first_problem(group))
        except* Quit:
            self.outcome = "quit"
        self.gone.set()

    @property
    def page(self):
        return self.desk.scene.page

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    async def see(self, wanted):
        with trio.move_on_after(WAIT_SECONDS):
            async for scene in self.desk.scenes():
                if found := wanted(scene):
                    return found
        raise AssertionError(f"{self.name} is stuck at {self.desk.scene}")

    async def lobby(self, wanted=lambda lobby: True):
        return await self.see(
            lambda scene: isinstance(scene.page, Lobby) and wanted(scene.page) and scene.page
        )

    async def press(self, label, chair=None):
        """A button with this label, once there is one."""

        def find(scene):
            page = scene.page
            actions = scene.dialog.actions if scene.dialog else (*scene.actions, *getattr(page, "items", ()))
            if chair and isinstance(page, Lobby):
                actions = [
                    action
                    for one in (*page.chairs, *page.bench)
                    if one.name == chair
                    for action in one.actions
                ]
            return next((action for action in actions if str(action.label) == label), None)

        action, before = await self.see(find), self.desk.scene
        self.desk.choose(action.command)
        await self.see(lambda scene: scene is not before)

    def move(self):
        board = self.page
        self.desk.choose(board.plays[0].command if board.plays else self.desk.scene.actions[0].command)

    async def play_deal(self):
        """Until a deal is verified, or they are no longer at the board."""
        await self.see(lambda scene: isinstance(scene.page, Board) and scene.page.phase == "playing")
        while await self.see(lambda s: not isinstance(s.page, Board) or s.page.verified or s.page.my_turn):
            if not (isinstance(self.page, Board) and self.page.my_turn):
                return
            before = self.page
            self.move()
            await self.see(lambda scene: scene.page != before)  # noqa: B023


class Room:
    def __init__(self, nursery):
        self.nursery = nursery
        self.address = None

    def _arrive(self, name, activity, manner):
        person = Person(name, Manner(**{"paced": False, **manner}))
        self.nursery.start_soon(person.live, activity(person.stage, person.guest))
        return person

    def practise(self, setup, **manner):
        return self._arrive("Ona", lambda stage, guest: visit.practise(stage, guest, setup), manner)

    async def host(self, name, rules=None, deals=None, **manner):
        setup = visit.Setup(rules or Rules(), deals, code=CODE)
        person = self._arrive(name, lambda stage, guest: visit.host(stage, guest, setup), manner)
        await person.lobby()
        self.address = Address("127.0.0.1", person.heard(events.Hosting)[0].port)
        return person

    def resume(self, seat_path, **manner):
        return self._arrive("", lambda stage, guest: visit.resume(stage, guest, seat_path), manner)

    def knock(self, name, code=CODE, address=None, **manner):
        wanted = joining.Wanted(address or self.address, code=code)
        return self._arrive(name, lambda stage, guest: joining.join(stage, guest, wanted), manner)

    async def join(self, name, **options):
        person = self.knock(name, **options)
        await person.lobby(lambda lobby: "..." not in [chair.name for chair in lobby.chairs])
        return person


@asynccontextmanager
async def room():
    async with trio.open_nursery() as nursery:
        yield Room(nursery)
        nursery.cancel_scope.cancel()


async def until(wanted):
    with trio.fail_after(WAIT_SECONDS):
        while not wanted():  # noqa: ASYNC110
            await trio.sleep(0.01)


async def start_match(host, *guests):
    await host.press("Start")
    for guest in guests:
        await guest.press("Accept")


async def play_deal(*people):
    async with trio.open_nursery() as nursery:
        for person in people:
            nursery.start_soon(person.play_deal)


def names(chairs):
    return [chair.name for chair in chairs]
