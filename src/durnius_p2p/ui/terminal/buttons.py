"""Buttons, flowing over as many rows as they need. Each shows its key, and can be clicked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from durnius_p2p.screens.keyboard import shortcut
from durnius_p2p.screens.scene import Action
from durnius_p2p.ui.terminal.focus import Focus, Group, Send
from durnius_p2p.ui.terminal.lettering import clip, width
from durnius_p2p.ui.terminal.palette import Solid
from durnius_p2p.ui.terminal.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Button:
    action: Action
    key: str
    label: str
    x: int
    y: int

    @property
    def width(self) -> int:
        return width(self.key + self.label) + 2


def button_group(actions: Sequence[Action], send: Send) -> Group:
    """Buttons go by their commands in a page's focus."""
    return Group({action.command: partial(send, action.command) for action in actions}, across=True)


def action_for(key: str, actions: Sequence[Action]) -> Action | None:
    return next((action for action in actions if action.key and action.key.lower() == shortcut(key)), None)


def lay_out(sheet: Sheet, actions: Sequence[Action], room: int) -> list[Button]:
    buttons: list[Button] = []
    x = y = 0
    for action in actions:
        key = f"{action.key.capitalize()} " if action.key else ""
        label = clip("✓ " * action.chosen + sheet.words(action.label), room - len(key) - 2)
        if x + width(key + label) + 2 > room:
            x, y = 0, y + 1
        buttons.append(Button(action, key, label, x, y))
        x += buttons[-1].width + 1
    return buttons


def rows_of(buttons: Sequence[Button]) -> int:
    return buttons[-1].y + 1 if buttons else 0


def draw_buttons(sheet: Sheet, buttons: Sequence[Button], focus: Focus, send: Send) -> None:
    for button in buttons:
        focused = focus.at == button.action.command
        style: Solid = "focus" if focused else "primary" if button.action.primary else "button"
        opening, closing = ("►", "◄") if focused else (" ", " ")
        x = sheet.put(button.x, button.y, opening, style)
        x = sheet.put(x, button.y, button.key, "key" if style == "button" else style)
        sheet.put(x, button.y, button.label + closing, style)
        sheet.spot(button.x, button.y, button.width, 1, partial(send, button.action.command))
