"""`--ui text`: plain lines in and out, for pipes and screen readers. Nothing is redrawn or coloured."""

import sys

import trio

from durnius_p2p.rules.cards import label
from durnius_p2p.rules.state import Pair
from durnius_p2p.rules.view import View
from durnius_p2p.table import events, keyboard, narration
from durnius_p2p.app.desk import Desk
from durnius_p2p.screens.scene import Action, Board, Chair, Dialog, Lobby, Menu, Notice, Replay, Scene
from durnius_p2p.ui.input import Input
from durnius_p2p.ui.language import translate
from durnius_p2p.ui.output import write_line
from durnius_p2p.words import Text, say


def table_line(table: tuple[Pair, ...]) -> Text:
    pairs = ", ".join(label(attack) + (f"/{label(defence)}" if defence else "") for attack, defence in table)
    return say("Table: {cards}", cards=pairs or "-")


class TextLines:
    """Events are told as they happen. Pages are told when they change, and the board when it wants an answer."""

    def __init__(self, desk: Desk, reads: bool) -> None:
        self._desk, self._reads = desk, reads
        self._input = Input()
        self._typed = sys.stdin is not None and sys.stdin.isatty()
        self._names: tuple[str, ...] = ()
        self._told: list[str] = []
        self._told_dialog: Dialog | None = None
        desk.listeners.append(self._on_event)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            if self._reads:
                nursery.start_soon(self._input.run, lambda: None)
                nursery.start_soon(self._feed)
            async for scene in self._desk.scenes():
                self._tell_scene(scene)
            nursery.cancel_scope.cancel()

    def _words(self, text: Text) -> str:
        return translate(text, self._desk.scene.language)

    def _tell(self, *lines: Text) -> None:
        if not all(write_line(self._words(line)) for line in lines):
            self._desk.choose("quit now")

    # Out.

    def _on_event(self, event: events.Event) -> None:
        match event:
            case events.Seated(_, players, seal):
                self._names = players
                self._tell("", say("Players: {names}.", names=players), narration.seal_line(seal))
            case events.Dealt(deal, view):
                dealer, trump = self._names[view.state.dealer], label(view.trump)
                self._tell(
                    "",
                    say(
                        "Deal {deal}. {name} deals, and the trump is {trump}.",
                        deal=deal,
                        name=dealer,
                        trump=trump,
                    ),
                )
                self._tell(say("Your hand: {cards}", cards=narration.cards(view.hand)))
            case events.Turn(_, view):
                self._tell(*self._turn(view))
                self._told = []
            case events.Moved(seat, move):
                self._tell(narration.deed(self._names[seat], move))
            case events.DealEnded(deal, durnius):
                self._tell(narration.deal_result(deal, self._names, durnius))
            case events.Verified():
                self._tell(narration.VERIFIED)
            case events.Rejected(text) | Notice(text):
                self._tell(text)

    def _turn(self, view: View) -> list[Text]:
        counts = narration.standing(self._names, view.counts)
        return [
            say(
                "Trump {trump}, stock {stock}. Cards held — {counts}.",
                trump=label(view.trump),
                stock=view.stock,
                counts=counts,
            ),
            table_line(view.table),
            say("Your hand: {cards}", cards=narration.cards(view.hand)),
        ]

    def _tell_scene(self, scene: Scene) -> None:
        if scene.dialog and scene.dialog != self._told_dialog and self._reads:
            dialog = scene.dialog
            self._tell("", dialog.title, *dialog.lines, *([table_line(dialog.table)] if dialog.table else []))
            self._tell(*self._numbered(dialog.actions))
            self._told = []
        self._told_dialog = scene.dialog
        if not (scene.dialog and self._reads):
            lines = [self._words(line) for line in self._page(scene)]
            if lines != self._told:
                self._told = lines
                self._tell(*lines)

    def _page(self, scene: Scene) -> list[Text]:
        page = scene.page
        keys = ", ".join(f"{action.key} = {self._words(action.label)}" for action in scene.actions)
        menu: list[Text] = [say("Keys: {keys}", keys=keys)] if keys and self._reads else []
        if isinstance(page, Menu):
            if page.busy:
                return list(page.lines)
            return [
                "",
                page.title,
                *page.lines,
                *self._numbered(page.items),
                *menu,
                *([page.prompt.label] if page.prompt else []),
            ]
        if isinstance(page, Lobby):
            return [*self._lobby(page), *menu]
        if isinstance(page, Replay):
            return [*replay_position(page), *menu]
        if not scene.alert:
            return [page.status] if any(one.awaited and one.unreachable for one in page.players) else []
        if page.phase == "over":
            names, score = zip(*((one.name, one.score) for one in page.players), strict=True)
            return [narration.score_line(names, score), page.status, *menu]
        moves = (
            [say("Type a move: {moves}", moves=" | ".join(play.command for play in page.plays))]
            if page.plays
            else []
        )
        return [page.status, *moves, *menu]

    def _numbered(self, actions: tuple[Action, ...]) -> list[str]:
        return [f"  {number}. {self._words(action.label)}" for number, action in enumerate(actions, 1)]

    def _lobby(self, lobby: Lobby) -> list[Text]:
        lines: list[Text] = ["", lobby.title]
        if lobby.code:
            lines.append(say("Code: {code}", code=lobby.code))
        if lobby.addresses:
            lines.append(say("Address: {address}", address=", ".join(lobby.addresses)))
        lines += [self._chair(f"{number}.", chair) for number, chair in enumerate(lobby.chairs, 1)]
        lines += [self._chair(self._words(say("waiting:")), chair) for chair in lobby.bench]
        lines.append(" ".join(map(self._words, lobby.rules)))
        if lobby.settings and self._reads:
            lines.append(say("Type “settings” for the commands that change the rules."))
        return [*lines, lobby.status]

    def _chair(self, lead: str, chair: Chair) -> str:
        notes = [self._words(note) for note in chair.notes]
        if chair.pair is not None:
            notes.append(self._words(say("pair {number}", number=chair.pair + 1)))
        if chair.evening_score is not None:
            notes.append(self._words(say("lost {score}", score=chair.evening_score)))
        commands = ", ".join(action.command for action in chair.actions if self._reads)
        return (
            f"  {lead} {chair.name}"
            + (f" ({', '.join(notes)})" if notes else "")
            + (f" [{commands}]" if commands else "")
        )

    # In.

    async def _feed(self) -> None:
        """Typed lines go at once. Piped ones wait for a question, so that a script can be given whole."""
        lines = self._input.lines
        while lines or not self._input.ended:
            scene = self._desk.scene
            page = scene.page
            idle = (isinstance(page, Board) and not scene.alert) or (isinstance(page, Menu) and page.busy)
            if lines and (self._typed or scene.dialog or not idle):
                self._send(lines.popleft(), scene)
                self._told = [] if isinstance(page, Menu) else self._told
            await trio.sleep(0.03)
        self._desk.choose("quit eof")

    def _send(self, line: str, scene: Scene) -> None:
        page = scene.page
        listed = scene.dialog.actions if scene.dialog else page.items if isinstance(page, Menu) else ()
        key = keyboard.shortcut(line)
        for number, action in enumerate(listed, 1):
            if key == str(number) or (key == action.key if key else action.primary):
                return self._desk.choose(action.command)
        for action in scene.actions:
            if key == action.key if key else action.primary and not isinstance(page, Board):
                return self._desk.choose(action.command)
        if isinstance(page, Lobby) and key == "settings":
            for setting in page.settings:
                commands = " | ".join(choice.command for choice in setting.choices)
                self._tell(f"  {self._words(setting.label)}: {commands}")
            return None
        prompt = page.prompt if isinstance(page, Menu) and not scene.dialog else None
        return self._desk.choose(f"{prompt.command} {line}" if prompt else line)


def replay_position(replay: Replay) -> list[Text]:
    """One position of a replay, with all hands."""
    board = replay.board
    if board is None:
        return [replay.headline]
    lines: list[Text] = [
        say(
            "{deal}, move {move} of {moves}: {status}",
            deal=board.title,
            move=replay.move,
            moves=len(replay.moves),
            status=board.status,
        ),
        say(
            "Trump {trump}, stock {stock}.",
            trump=label(board.trump) if board.trump else "-",
            stock=board.stock,
        ),
        table_line(board.table),
    ]
    for player in board.players:
        hand = player.open_hand or ()
        lines.append(
            f"  {player.name}: " + " ".join([*map(label, hand), *["??"] * (player.cards - len(hand))])
        )
    return lines
