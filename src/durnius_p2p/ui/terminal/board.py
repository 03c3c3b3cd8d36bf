"""The card table, and playing at it: from the top, the others, the felt, the status, the hand, the player.

The cursor is on a card, not a position, so drawing and sorting never move it. When the turn comes it
goes to the first playable card, unless the player has put it on one. A card with several plays opens a
strip of them, which leaves the table and the hand in sight.
"""

from functools import partial

from durnius_p2p.rules.cards import Card
from durnius_p2p.screens.keyboard import shortcut
from durnius_p2p.screens.scene import Action, Board, Play, Scene
from durnius_p2p.ui.terminal.buttons import button_group, draw_buttons, lay_out, rows_of
from durnius_p2p.ui.terminal.cards import SIZES
from durnius_p2p.ui.terminal.felt import draw_felt, felt_width, pair_size
from durnius_p2p.ui.terminal.focus import Focus, Send, obvious
from durnius_p2p.ui.terminal.hand import Fan, draw_hand, fan_out, list_out
from durnius_p2p.ui.terminal.lettering import wrap_within
from durnius_p2p.ui.terminal.pane import DISMISS, Pane
from durnius_p2p.ui.terminal.seats import draw_me, draw_others
from durnius_p2p.ui.terminal.sheet import Sheet
from durnius_p2p.words import Text, say

_RANK_KEYS = dict(zip("0123456789", "TT23456789", strict=True))
_SEAT_ROWS = 4


class BoardPane(Pane):
    def __init__(self, send: Send) -> None:
        super().__init__(send)
        self._board = Board("", 0, (), None, True, "shuffling", "")
        self._actions: tuple[Action, ...] = ()
        self._cursor: Card | None = None
        self._placed = False
        """The player put the cursor where it is."""
        self._ways: Focus | None = None
        """Among the plays of the card under the cursor, while they are on offer."""
        self._per_row = 1

    def show(self, scene: Scene) -> None:
        assert isinstance(scene.page, Board)
        before, board = self._board, scene.page
        self._board, self._actions = board, scene.actions
        self.title = board.title
        if not board.clockwise:
            self.title = say("{title}, counter-clockwise", title=board.title)
        self.corner = say("Seal: {seal}", seal=board.seal) if board.seal else ""
        self.busy = board.phase == "shuffling"
        default = obvious(scene.actions) if board.phase == "over" else None
        self.focus.offer(button_group(scene.actions, self._press_button), default=default)
        stakes = (board.phase, board.hand, board.plays, default)
        if stakes != self.stakes:
            self.stakes, self._ways = stakes, None
            self.focus.go(None)
            self._rest_cursor()
        if board.hinted and board.hinted != before.hinted and board.hinted[0] in board.hand:
            self._point(board.hinted[0])

    def press(self, key: str) -> bool:
        if self._ways is not None:
            return self._press_among_ways(self._ways, key)
        if self._board.phase != "playing" or not self._board.hand:
            return self.focus.press(key)
        if self.focus.at is not None:
            if key not in ("up", "esc"):
                return self.focus.press(key)
            self.focus.go(None)
            return True
        return self._press_in_hand(key)

    def keys(self) -> tuple[Text, ...]:
        if self._ways is not None:
            return (say("←→ choose"), say("Enter play"), say("Esc back"))
        if self._board.phase != "playing" or not self._board.hand:
            return (say("←→ choose"), say("Enter confirm")) if self.focus.at else ()
        if self.focus.at is not None:
            return (say("←→ choose"), say("Enter confirm"), say("↑ back to the cards"))
        if not self._board.plays:
            return (say("←→ choose"), say("↓ buttons"))
        plays = self._plays_of(self._cursor)
        enter = say("Enter: {play}", play=plays[0].label) if len(plays) == 1 else say("Enter play")
        return (say("←→ choose"), enter, say("Tab next playable"), say("↓ buttons"), say(": type a move"))

    # Keys and clicks.

    def _press_in_hand(self, key: str) -> bool:
        hand = self._board.hand
        at = hand.index(self._cursor) if self._cursor in hand else None
        onwards = hand if at is None else hand[at + 1 :] + hand[: at + 1]
        backwards = hand[::-1] if at is None else (hand[at:] + hand[:at])[::-1]
        match key:
            case "enter" | " ":
                if self._cursor is not None:
                    self._choose(self._cursor)
            case "left" | "right":
                self._point((onwards if key == "right" else backwards)[0])
            case "home" | "end":
                self._point(hand[0 if key == "home" else -1])
            case "tab" | "shift tab":
                cards = onwards if key == "tab" else backwards
                self._point(next(filter(self._plays_of, cards), cards[0]))
            case "up":
                self._point(hand[0 if at is None else at - self._per_row if at >= self._per_row else at])
            case "down" if at is not None and at // self._per_row < (len(hand) - 1) // self._per_row:
                self._point(hand[min(at + self._per_row, len(hand) - 1)])
            case "down":
                self.focus.press("home")
            case _ if rank := _RANK_KEYS.get(shortcut(key)):
                self._point(next((card for card in onwards if card[0] == rank), self._cursor))
            case _:
                return False
        return True

    def _press_among_ways(self, ways: Focus, key: str) -> bool:
        numbered = {action.key: action.command for action in self._way_actions()}
        if shortcut(key) in numbered:
            self._play(numbered[shortcut(key)])
            return True
        return ways.press(key)

    def _choose(self, card: Card) -> None:
        self._point(card)
        plays = self._plays_of(card)
        if len(plays) > 1:
            hinted = (play for play in plays if set(play.cards) == set(self._board.hinted))
            self._ways = Focus()
            self._ways.offer(
                button_group(self._way_actions(), self._play), default=next(hinted, plays[0]).command
            )
        else:
            self.send(plays[0].command if plays else f"card {card}")

    def _play(self, command: str) -> None:
        self._ways = None
        if command != DISMISS:
            self.send(command)

    def _press_button(self, command: str) -> None:
        self.focus.go(None)
        self.send(command)

    def _point(self, card: Card | None) -> None:
        self._cursor, self._placed, self._ways = card, True, None
        self.focus.go(None)

    def _rest_cursor(self) -> None:
        board = self._board
        if self._cursor not in board.hand or board.phase != "playing" or not self._placed:
            self._cursor, self._placed = None, False
        if board.my_turn and not self._plays_of(self._cursor):
            self._cursor, self._placed = next(filter(self._plays_of, board.hand), None), False

    def _plays_of(self, card: Card | None) -> list[Play]:
        plays = [play for play in self._board.plays if card in play.cards]
        return sorted(plays, key=lambda play: len(play.cards))

    def _way_actions(self) -> list[Action]:
        plays = enumerate(self._plays_of(self._cursor), 1)
        ways = [
            Action(play.command, play.label, str(number) if number < 10 else "") for number, play in plays
        ]
        return [*ways, Action(DISMISS, say("Cancel"), "esc")]

    # Drawing.

    def draw(self, sheet: Sheet) -> None:
        board = self._board
        status = wrap_within(sheet.words(board.status), sheet.width - 6, 2)
        seats = _SEAT_ROWS + (sheet.height >= 32)
        air = int(sheet.height >= 26)
        fan, felt = self._share(sheet.width, sheet.height - seats - len(status) - air - 1)
        self._per_row = fan.per_row
        plays = self._plays_of(self._cursor) if self.focus.at is None else []
        meant = [play for play in plays if self._ways is None or play.command == self._ways.at]
        lit = {self._cursor} if self._cursor and self.focus.at is None else set()
        if len(meant) == 1:
            lit.update(meant[0].cards)
        targets = {play.target: partial(self._play, play.command) for play in plays if play.target}

        draw_others(sheet.part(0, 0, sheet.width, seats), board)
        aim = meant[0].target if len(meant) == 1 else None
        draw_felt(sheet.part(0, seats, sheet.width, felt), board, aim, targets if self._ways else None)
        y = seats + felt
        for line in status:
            sheet.centre(y, f" ► {line} " if board.my_turn else line, "focus" if board.my_turn else "plain")
            y += 1
        draw_hand(sheet.part(0, y + air, sheet.width, fan.height), board, fan, lit, self._choose)
        if board.me is not None:
            draw_me(sheet.part(0, sheet.height - 1, sheet.width, 1), board.players[board.me])
        if self._ways is not None:
            self._draw_ways(sheet, self._ways, y)

    def _share(self, columns: int, rows: int) -> tuple[Fan, int]:
        """The hand's layout and the felt's height, with cards as large as both can have."""
        count = len(self._board.hand)
        if self._board.phase == "shuffling":
            return list_out(count, columns), max(rows * 3 // 4, len(self._board.players))
        sizes = [size for size in SIZES if felt_width(size) <= columns] or [SIZES[-1]]
        for index, size in enumerate(sizes):
            for on_felt in sizes[index : index + 2]:
                fan = fan_out(count, size, columns)
                if fan.height + pair_size(on_felt).height <= rows and fan.legible:
                    return fan, rows - fan.height
        fan = list_out(count, columns)
        return fan, rows - fan.height

    def _draw_ways(self, sheet: Sheet, ways: Focus, bottom: int) -> None:
        buttons = lay_out(sheet, self._way_actions(), sheet.width - 2)
        columns, rows = max(button.x + button.width for button in buttons), rows_of(buttons)
        strip = sheet.part(0, bottom - rows, sheet.width, rows, "panel")
        draw_buttons(strip.part((sheet.width - columns) // 2, 0, columns, rows), buttons, ways, self._play)
