"""Which of a page's choices the keyboard is on.

Choices are known by name, not by position, so the focus stays put while a live list changes around it.
Until the player moves it, or once its choice has gone, it rests on the page's default, if there is one.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from durnius_p2p.screens.scene import Action
from durnius_p2p.ui.terminal.sheet import Handler

_REGRETTABLE = ("take", "leave", "danger")


@dataclass(frozen=True, slots=True)
class Choices:
    """A column of choices, or a row of them."""

    handlers: dict[str, Handler]
    across: bool = False


def harmless(actions: Iterable[Action]) -> list[Action]:
    """Those that a bare Enter may choose: they give nothing up."""
    return [action for action in actions if action.role not in _REGRETTABLE]


def obvious(actions: Iterable[Action]) -> str | None:
    """The id of the action that has the focus until the player moves it."""
    return next((action.id for action in harmless(actions) if action.primary), None)


class Focus:
    def __init__(self) -> None:
        self._groups: list[Choices] = []
        self._handlers: dict[str, Handler] = {}
        self._chosen: str | None = None
        self._default: str | None = None

    @property
    def at(self) -> str | None:
        return self._default if self._chosen is None else self._chosen

    def offer(self, *groups: Choices, default: str | None = None) -> None:
        self._groups = [group for group in groups if group.handlers]
        self._handlers = {name: handler for group in groups for name, handler in group.handlers.items()}
        self._default = default if default in self._handlers else None
        self.go(self._chosen)

    def go(self, name: str | None) -> None:
        self._chosen = name if name in self._handlers else None

    def choose(self, name: str) -> None:
        self.go(name)
        self._handlers[name]()

    def press(self, key: str) -> bool:
        """Returns whether the key was one for moving or choosing."""
        names = list(self._handlers)
        if key in ("enter", " ") and self.at is not None:
            self._handlers[self.at]()
        elif key not in ("up", "down", "left", "right", "tab", "shift tab", "home", "end") or not names:
            return False
        elif key in ("home", "end") or self.at is None:
            self.go(names[-1 if key in ("end", "up", "shift tab") else 0])
        else:
            self.go(self._neighbour(self.at, key, names))
        return True

    def _neighbour(self, at: str, key: str, names: list[str]) -> str:
        step = 1 if key in ("down", "right", "tab") else -1
        group = next(group for group in self._groups if at in group.handlers)
        own = list(group.handlers)
        if key in ("left", "right"):
            if group.across:
                return own[(own.index(at) + step) % len(own)]
            columns = [column for column in self._groups if not column.across]
            beside = list(columns[(columns.index(group) + step) % len(columns)].handlers)
            return beside[min(own.index(at), len(beside) - 1)]
        if key in ("up", "down") and group.across and len(self._groups) > 1:
            at = own[-1 if step > 0 else 0]
        return names[(names.index(at) + step) % len(names)]
