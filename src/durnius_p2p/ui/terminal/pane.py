"""What the four kinds of page have in common.

A pane lives as long as scenes bring its kind of page, and remembers only what is the screen's own
business: where the cursor is, how far a list has scrolled, what has been typed. The bars above and below
it belong to the view, but the buttons there are among the pane's choices.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from durnius_p2p.screens.scene import Dialog, Scene
from durnius_p2p.ui.terminal.focus import Focus, Send
from durnius_p2p.ui.terminal.sheet import Sheet
from durnius_p2p.words import Text

DISMISS = ""
"""The command that only closes a pane's own popup."""


class Pane(ABC):
    def __init__(self, send: Send) -> None:
        self.send = send
        self.focus = Focus()
        self.title: Text = ""
        self.corner: Text = ""
        """For the right end of the title bar."""
        self.busy = False
        self.stakes: Hashable = None
        """What Enter or a click would decide. When a scene changes it, keys on their way are stale."""
        self.popup: Dialog | None = None

    @abstractmethod
    def show(self, scene: Scene) -> None: ...

    @abstractmethod
    def draw(self, sheet: Sheet) -> None: ...

    @abstractmethod
    def press(self, key: str) -> bool:
        """Returns whether the key was used. The scene's shortcuts get those that were not."""

    @abstractmethod
    def keys(self) -> tuple[Text, ...]:
        """The keys that work now, most useful first."""

    @property
    def takes_letters(self) -> bool:
        """A field has the keyboard, so the shortcuts do not work."""
        return False

    def close_popup(self) -> None:
        self.popup = None
