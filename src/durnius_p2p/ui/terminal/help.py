"""What `?` shows: the terminal's own keys for this kind of page, and the keys of the scene's buttons."""

from durnius_p2p.screens.scene import Board, Dialog, Grid, Lobby, Menu, Replay, Scene
from durnius_p2p.ui.terminal.buttons import key_name
from durnius_p2p.ui.terminal.pane import CLOSE_POPUP
from durnius_p2p.words import Text, say

HELP_KEY = "?"

_CHOOSING: tuple[tuple[Text, Text], ...] = (
    ("↑ ↓ ← → Tab", say("Move among the choices")),
    ("Enter", say("Confirm the marked choice")),
    ("PgUp PgDn", say("Scroll")),
)
_KEYS: dict[type, tuple[tuple[Text, Text], ...]] = {
    Menu: _CHOOSING,
    Lobby: _CHOOSING,
    Board: (
        ("← →", say("Point at a card")),
        ("Tab", say("Point at the next card that can be played")),
        ("2-9 0", say("Point at a card of that rank; 0 is the ten")),
        ("Shift+J Q K A", say("Point at a jack, a queen, a king or an ace")),
        ("Enter", say("Play the card, pick it to throw in, or put it back")),
        ("↓ ↑", say("Go to the buttons, and back to the cards")),
        (":", say("Type a move")),
    ),
    Replay: (
        ("← →", say("Step through the moves")),
        ("PgUp PgDn", say("Ten moves back or on")),
        ("Home End", say("The start or the end of the deal")),
        ("0-9", say("Type the number of a move")),
        ("↑ ↓", say("The deal before or after")),
        ("Enter", say("Read the report")),
        ("Tab", say("Go to the buttons")),
    ),
}
_MARKS = say(
    "A raised card can be played. A trump has a *, a picked card a ✓, and a hint a !. Each ≡ is an epaulette."
)


def help_dialog(scene: Scene) -> Dialog:
    buttons = [(key_name(action.key), action.label) for action in scene.actions if action.key]
    rows = (*_KEYS[type(scene.page)], *buttons, ("Ctrl-C", say("Quit at once")))
    marks = (_MARKS,) if isinstance(scene.page, Board) else ()
    return Dialog(say("Keys"), marks, (CLOSE_POPUP,), grid=Grid("", (), rows))
