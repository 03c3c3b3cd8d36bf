"""The lobby: the code to tell friends, who is here on the left, and the rules on the right.

For the host, each chair and each setting opens a short list of what can be done with it. The others
read the rules in plain words.
"""

from collections.abc import Mapping
from functools import partial

from durnius_p2p.screens.scene import Action, Chair, Dialog, Lobby, Scene
from durnius_p2p.ui.terminal.buttons import button_group
from durnius_p2p.ui.terminal.focus import Group, Send, obvious
from durnius_p2p.ui.terminal.lettering import clip, first_that_fits, width, wrap, wrap_within
from durnius_p2p.ui.terminal.pane import DISMISS, Pane
from durnius_p2p.ui.terminal.scroll import Line, Scroll, paragraphs
from durnius_p2p.ui.terminal.seats import name_ink, pair_name
from durnius_p2p.ui.terminal.sheet import Sheet
from durnius_p2p.words import Text, say

_WIDEST = 130
_TALLEST = 32


class LobbyPane(Pane):
    def __init__(self, send: Send) -> None:
        super().__init__(send)
        self._lobby = Lobby("", None, (), (), (), (), (), "")
        self._lists: dict[str, Dialog] = {}
        self._open: str | None = None
        self._people = Scroll()
        self._rules = Scroll()

    def show(self, scene: Scene) -> None:
        assert isinstance(scene.page, Lobby)
        lobby = self._lobby = scene.page
        self.title = lobby.title
        everyone = (*lobby.chairs, *lobby.bench)
        chairs = {_chair_name(c): _list(c.name, c.actions) for c in everyone if c.actions}
        settings = {_setting_name(s.label): _list(s.label, s.choices) for s in lobby.settings if s.choices}
        self._lists = chairs | settings
        self._unfold(self._open)
        default = obvious(scene.actions)
        self.focus.offer(
            self._group(chairs),
            self._group(settings),
            button_group(scene.actions, self.send),
            default=default,
        )
        # What a guest accepts must be what they have had time to see.
        self.stakes = None if lobby.settings else (default, lobby.rules, len(lobby.chairs))

    def press(self, key: str) -> bool:
        reading = not self._lobby.settings or key.startswith("page")
        return (reading and (self._rules.press(key) or self._people.press(key))) or self.focus.press(key)

    def keys(self) -> tuple[Text, ...]:
        if self._lists:
            return (
                say("↑↓←→ choose"),
                say("Enter change") if self.focus.at in self._lists else say("Enter confirm"),
            )
        scrolling = (say("↑↓ scroll"),) if self._rules.overflows or self._people.overflows else ()
        return (*scrolling, say("←→ choose"), say("Enter confirm"))

    def close_popup(self) -> None:
        self._unfold(None)

    def _unfold(self, name: str | None) -> None:
        self._open = name if name in self._lists else None
        self.popup = None if self._open is None else self._lists[self._open]

    def _group(self, lists: Mapping[str, Dialog]) -> Group:
        return Group({name: partial(self._unfold, name) for name in lists})

    def draw(self, sheet: Sheet) -> None:
        columns, rows = min(sheet.width, _WIDEST), min(sheet.height, _TALLEST)
        sheet = sheet.part((sheet.width - columns) // 2, (sheet.height - rows) // 2, columns, rows)
        top = self._draw_invitation(sheet)
        status = wrap_within(sheet.words(self._lobby.status), columns - 2, 2)
        for y, line in enumerate(status, rows - len(status)):
            sheet.centre(y, line, "accent")
        left, height = columns * (9 if self._lobby.settings else 7) // 20, rows - top - len(status)
        self._draw_people(_panel(sheet.part(0, top, left, height), say("Players")))
        self._draw_rules(_panel(sheet.part(left, top, columns - left, height), say("Rules")))

    def _draw_invitation(self, sheet: Sheet) -> int:
        """Returns how many rows it took."""
        lobby, words = self._lobby, sheet.words
        y = air = int(sheet.height > 22)
        if lobby.code is not None:
            label, code = words(say("Table code")) + "  ", words(f"  {lobby.code[:3]} {lobby.code[3:]}  ")
            x = sheet.put((sheet.width - width(label + code)) // 2, y, label, "strong")
            sheet.put(x, y, code, "focus")
            y += 1
        if lobby.addresses:
            either = [" / ".join(lobby.addresses[:count]) for count in range(len(lobby.addresses), 0, -1)]
            ways = [words(_how_to_join(addresses)) for addresses in either if lobby.listed]
            plain = f"durnius-p2p join {words(either[-1])}"
            sheet.centre(y, first_that_fits(sheet.width - 2, *ways, plain), "dim")
            y += 1
        return y + air

    def _draw_people(self, sheet: Sheet) -> None:
        lobby, room = self._lobby, sheet.width - 1
        rows: list[tuple[Chair | None, str, str]] = []
        for number, chair in enumerate((*lobby.chairs, *lobby.bench), 1):
            if number == len(lobby.chairs) + 1:
                rows += [(None, "", ""), (None, "", clip(sheet.words(say("Without a seat")), room - 2))]
            seat = f"{number} " if number <= len(lobby.chairs) else "  "
            name = seat + clip(sheet.words(chair.name), room - 5)
            score = "" if chair.evening_score is None else say("score {score}", score=chair.evening_score)
            notes = sheet.words.join(pair_name(chair.pair), *chair.notes, score)
            if width(name + notes) + 5 <= room:
                rows.append((chair, name, notes))
            else:
                rows += [
                    (chair, name, ""),
                    *((chair, "", f"  {line}") for line in wrap(notes, room - 5) if line),
                ]
        focused = [at for at, (who, _, _) in enumerate(rows) if who and _chair_name(who) == self.focus.at]
        for y, at in enumerate(self._people.window(sheet, len(rows), focused[0] if focused else None)):
            who, name, notes = rows[at]
            line = self._row(sheet.part(0, y, room, 1), _chair_name(who) if who else None, pointer=bool(name))
            x = line.put(0, 0, name, "focus" if at in focused else name_ink(who.pair if who else None))
            line.put(x + 2 * bool(name), 0, notes, "focus" if at in focused else "dim")

    def _draw_rules(self, sheet: Sheet) -> None:
        lobby, words, room = self._lobby, sheet.words, sheet.width - 1
        settings = lobby.settings
        lines: list[Line] = []
        for rule in lobby.rules:
            wrapped = paragraphs(sheet, (rule,), room - 4, "dim" if settings else "plain")
            lines += [(("  " if row else "· ") + text, style) for row, (text, style) in enumerate(wrapped)]
        if settings:
            lines = [("", "plain"), *lines] if len(settings) + 1 + len(lines) <= sheet.height else []
        names = [_setting_name(setting.label) for setting in settings]
        focused = names.index(self.focus.at) if self.focus.at in names else None
        indent = (
            min(max((width(words(setting.label)) for setting in settings), default=0), room * 11 // 20) + 2
        )
        for y, at in enumerate(self._rules.window(sheet, len(settings) + len(lines), focused)):
            if at >= len(settings):
                sheet.put(1, y, *lines[at - len(settings)])
                continue
            line = self._row(sheet.part(0, y, room, 1), names[at], pointer=True)
            line.put(0, 0, clip(words(settings[at].label), indent - 1), "focus" if at == focused else "dim")
            value = clip(words(settings[at].value), line.width - indent)
            line.put(indent, 0, value, "focus" if at == focused else "strong")

    def _row(self, row: Sheet, name: str | None, *, pointer: bool) -> Sheet:
        """Makes a row clickable, marks it if it has the focus, and returns what is left to write on."""
        if name is not None and name in self._lists:
            row.spot(0, 0, row.width, 1, partial(self.focus.choose, name))
            if name == self.focus.at:
                row.put(0, 0, ("►" * pointer).ljust(row.width), "focus")
            row.put(row.width - 1, 0, "›" * pointer, "focus" if name == self.focus.at else "accent")
        return row.part(2, 0, row.width - 3, 1)


def _panel(sheet: Sheet, title: Text) -> Sheet:
    sheet.box(0, 0, sheet.width, sheet.height, "line")
    sheet.put(2, 0, f" {sheet.words(title)} ", "strong")
    return sheet.part(1, 1, sheet.width - 2, sheet.height - 2)


def _how_to_join(address: str) -> Text:
    return say("Friends run durnius-p2p join, or durnius-p2p join {address}", address=address)


def _list(title: Text, actions: tuple[Action, ...]) -> Dialog:
    return Dialog(title, (), (*actions, Action(DISMISS, say("Cancel"))))


def _chair_name(chair: Chair) -> str:
    return f"chair {chair.name}"


def _setting_name(label: Text) -> str:
    return f"setting {label}"
