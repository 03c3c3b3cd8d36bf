"""A finished match with all hands open: the arrows step through moves and deals.

The verdict stays in sight, and Enter opens the report behind it. A wide window also lists the moves.
"""

from functools import partial
from math import ceil

from durnius_p2p.screens.scene import Action, Board, Dialog, Player, Replay, Scene
from durnius_p2p.ui.terminal.buttons import button_group
from durnius_p2p.ui.terminal.cards import SIZES, draw_card, draw_chips
from durnius_p2p.ui.terminal.felt import draw_felt, pair_size
from durnius_p2p.ui.terminal.focus import Send
from durnius_p2p.ui.terminal.lettering import clip, width, wrap_within
from durnius_p2p.ui.terminal.palette import Style
from durnius_p2p.ui.terminal.pane import DISMISS, Pane
from durnius_p2p.ui.terminal.scroll import Scroll, paragraphs
from durnius_p2p.ui.terminal.seats import name_ink, pair_name, role_ink
from durnius_p2p.ui.terminal.sheet import Sheet
from durnius_p2p.words import Text, say

_VERDICTS: dict[str | None, tuple[str, Style]] = {
    "fair": ("✓ ", "good"),
    "violation": ("! ", "alarm"),
    "damaged": ("! ", "alarm"),
    "unfinished": ("… ", "accent"),
    None: ("", "plain"),
}
_LIST_WIDTH = 34
_LINE_INDENT = 28
_LEAP = 10


class ReplayPane(Pane):
    def __init__(self, send: Send) -> None:
        super().__init__(send)
        self._replay = Replay(None, "", (), (), (), (), 0, 0, (), None)
        self._asked = 0
        """The move last asked for: keys can come faster than scenes."""
        self._moves = Scroll()
        self._report = Scroll()

    def show(self, scene: Scene) -> None:
        assert isinstance(scene.page, Replay)
        replay = self._replay = scene.page
        self._asked = replay.move
        self.title = replay.deals[replay.deal - 1].label if replay.deal else say("Replay")
        if replay.deal:
            self.corner = say("Deal {deal} of {deals}", deal=replay.deal, deals=len(replay.deals))
        self.focus.offer(button_group(scene.actions, self.send))

    def press(self, key: str) -> bool:
        replay = self._replay
        if replay.board is None:
            return self._report.press(key) or self.focus.press(key)
        if key == "esc" and self.focus.at is not None:
            self.focus.go(None)
            return True
        if self.focus.at is not None or key.endswith("tab"):
            return self.focus.press(key)
        steps = {"left": -1, "right": 1, " ": 1, "page up": -_LEAP, "page down": _LEAP}
        steps |= {"home": -self._asked, "end": len(replay.moves)}
        if key in steps:
            self._go_to(max(0, min(self._asked + steps[key], len(replay.moves))))
        elif key in ("up", "down"):
            deal = replay.deal + (1 if key == "down" else -1)
            if 1 <= deal <= len(replay.deals):
                self.send(f"deal {deal}")
        elif key == "enter":
            self._open_report()
        else:
            return False
        return True

    def keys(self) -> tuple[Text, ...]:
        if self._replay.board is None:
            return (say("↑↓ scroll"),) if self._report.overflows else ()
        if self.focus.at is not None:
            return (say("←→ choose"), say("Enter confirm"), say("Esc back"))
        return (say("←→ move"), say("↑↓ deal"), say("Enter report"), say("0-9 go to a move"))

    def _go_to(self, move: int) -> None:
        self._asked = move
        self.send(f"move {move}")

    def _open_report(self) -> None:
        replay = self._replay
        lines = (replay.headline, *replay.offence, *replay.report)
        close = Action(DISMISS, say("Close"))
        self.popup = Dialog(say("Report"), lines, (close,), alarm=replay.verdict in ("violation", "damaged"))

    def draw(self, sheet: Sheet) -> None:
        replay, words = self._replay, sheet.words
        mark, style = _VERDICTS[replay.verdict]
        headline = wrap_within(mark + words(replay.headline), sheet.width - 2, 2)
        for y, line in enumerate(headline):
            sheet.centre(y, line, style)
        sheet.spot(0, 0, sheet.width, len(headline), self._open_report)
        sheet = sheet.part(0, len(headline), sheet.width, sheet.height)
        if replay.board is None:
            page = sheet.part(2, 1, sheet.width - 3, sheet.height)
            self._report.draw(page, paragraphs(page, (*replay.offence, *replay.report), page.width - 2))
            return
        if sheet.width >= 80 + _LIST_WIDTH:
            self._draw_moves(sheet.part(sheet.width - _LIST_WIDTH, 1, _LIST_WIDTH, sheet.height - 2, "panel"))
            sheet = sheet.part(0, 0, sheet.width - _LIST_WIDTH, sheet.height)
        board = replay.board
        status = wrap_within(words(board.status), sheet.width - 2, 2)
        free = sheet.height - 1 - len(status)
        each = max(1, min((free - pair_size(SIZES[2]).height) // len(board.players), 6))
        top, spare = 0, free - each * len(board.players) - pair_size(SIZES[-1]).height
        chips_a_row = (sheet.width - 3 - _LINE_INDENT) // len("10♦ ")
        for player in board.players:
            extra = max(0, min(spare, ceil(player.cards / chips_a_row) - each))
            _draw_player(sheet.part(1, top, sheet.width - 2, each + extra), board, player, stacked=each > 1)
            top, spare = top + each + extra, spare - extra
        draw_felt(sheet.part(0, top, sheet.width, free - top), board)
        for y, line in enumerate(status, free):
            sheet.centre(y, line, "strong")
        self._draw_slider(sheet.part(1, sheet.height - 1, sheet.width - 2, 1))

    def _draw_slider(self, sheet: Sheet) -> None:
        move, moves = self._replay.move, len(self._replay.moves)
        sheet.put(0, 0, sheet.words(say("Move {move} of {moves}", move=move, moves=moves)), "dim")
        left = width(sheet.words(say("Move {move} of {moves}", move=moves, moves=moves))) + 2
        last = max(sheet.width - left - 1, 1)
        knob = last * move // max(moves, 1)
        sheet.put(sheet.put(left, 0, "━" * knob + "●", "accent"), 0, "─" * (last - knob), "line")
        for x in range(last + 1):
            sheet.spot(left + x, 0, 1, 1, partial(self._go_to, round(x * moves / last)))

    def _draw_moves(self, sheet: Sheet) -> None:
        replay = self._replay
        for y, at in enumerate(self._moves.window(sheet, len(replay.moves), max(replay.move - 1, 0))):
            now = at + 1 == replay.move
            line = clip(f"{'►' if now else ' '}{at + 1:3} {sheet.words(replay.moves[at])}", sheet.width - 1)
            sheet.put(0, y, line, "focus" if now else "plain" if at < replay.move else "dim")
            sheet.spot(0, y, sheet.width - 1, 1, partial(self._go_to, at + 1))


def _draw_player(sheet: Sheet, board: Board, player: Player, *, stacked: bool) -> None:
    """A player's facts are on one line, or else `stacked`, and then their cards may be pictures."""
    words, rows = sheet.words, sheet.height
    name = ("► " if player.awaited else "  ") + clip(words(player.name), 18 if stacked else 12)
    y = max(0, (rows - 3) // 2) if stacked else 0
    sheet.put(0, y, name, "accent" if player.awaited else name_ink(player.pair))
    if not stacked:
        indent = _LINE_INDENT
        sheet.put(15, 0, clip(words(player.caption), 12), role_ink(player))
    else:
        indent = 22
        sheet.put(2, y + 1, clip(words(player.caption), 19), role_ink(player))
        facts = words.join(pair_name(player.pair), say("score {score}", score=player.score))
        sheet.put(2, y + 2, clip(facts, 19), "dim")
    cards = player.open_hand or ()
    place = sheet.part(indent, 0, sheet.width, rows)
    size = next((size for size in SIZES[2:] if stacked and size.height < rows), None)
    if size is None or len(cards) < player.cards or 4 * (len(cards) - 1) + size.width > place.width:
        draw_chips(place, cards, player.cards - len(cards), board.trump)
        return
    step = min(size.width + 1, (place.width - size.width) // max(len(cards) - 1, 1))
    for index, card in enumerate(cards):
        draw_card(
            place, index * step, 0, card, size, board.trump, showing=step if card != cards[-1] else None
        )
