"""One line of typing: a name, a code, a move."""

from durnius_p2p.screens.keyboard import digits
from durnius_p2p.ui.terminal.lettering import width
from durnius_p2p.ui.terminal.sheet import Sheet

LONGEST = 200


class Field:
    def __init__(self, text: str = "", *, digits_only: bool = False) -> None:
        self.text = text
        self._caret = len(text)
        self._digits_only = digits_only

    def press(self, key: str) -> bool:
        """Returns whether the key was one for typing."""
        before, after = self.text[: self._caret], self.text[self._caret :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl u":
                before = ""
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self.text
            case "end":
                before, after = self.text, ""
            case _:
                letter = (digits(key) or "") if self._digits_only and key not in " -" else key
                if len(letter) != 1 or not letter.isprintable():
                    return False
                if len(self.text) < LONGEST:
                    before += letter
        self.text, self._caret = before + after, len(before)
        return True

    def draw(self, sheet: Sheet, *, focused: bool = True) -> None:
        """Fills the sheet's first row, scrolled so that the caret is in sight."""
        caret = width(sheet.words(self.text[: self._caret]))
        hidden = max(0, caret + 1 - sheet.width)
        sheet.put(0, 0, " " * sheet.width, "field")
        sheet.put(-hidden, 0, sheet.words(self.text), "field")
        if focused:
            sheet.place_caret(caret - hidden, 0)
