"""The players. The others sit along the top, clockwise from the player's left; the player has one line.

Whom the table waits for has a double border and a pointer. Where a seat is narrow, what matters least
is left out first.
"""

from durnius_p2p.screens.scene import Board, Player
from durnius_p2p.ui.terminal.cards import draw_chips
from durnius_p2p.ui.terminal.lettering import clip, first_that_fits, width
from durnius_p2p.ui.terminal.palette import Ink
from durnius_p2p.ui.terminal.sheet import DOUBLE, THIN, Sheet
from durnius_p2p.words import Text, say, say_count

_WIDEST = 38
_ROLES: dict[str, Ink] = {"leader": "strong", "defender": "accent", "taking": "bad", "durnius": "bad"}


def pair_name(pair: int | None) -> Text:
    return "" if pair is None else say("pair {letter}", letter="AB"[pair])


def name_ink(pair: int | None) -> Ink:
    return "strong" if pair is None else "pair1" if pair else "pair0"


def role_ink(player: Player) -> Ink:
    return "bad" if player.unreachable else _ROLES.get(player.role, "dim")


def draw_others(sheet: Sheet, board: Board) -> None:
    players = board.players
    others = players if board.me is None else players[board.me + 1 :] + players[: board.me]
    step = min(_WIDEST + 2, sheet.width // max(len(others), 1))
    gap = 2 if step > 22 else 0
    x = (sheet.width - step * len(others) + gap) // 2
    for index, player in enumerate(others):
        _draw_seat(sheet.part(x + index * step, 0, step - gap, sheet.height), board, player)


def draw_me(sheet: Sheet, player: Player) -> None:
    words = sheet.words
    name = "► " * player.awaited + clip(words(player.name), 20)
    role = words.join(player.caption, _said(player))
    count = say_count("{n} card", "{n} cards", player.cards) if player.cards else ""
    facts = (count, _score(player), pair_name(player.pair))
    rest = first_that_fits(
        sheet.width - width(name + role) - 6,
        words.join(*facts, _evening(player), say("dealer") if player.dealer else ""),
        words.join(*facts),
    )
    x = max(1, (sheet.width - width(name + role + rest) - 4) // 2)
    x = sheet.put(x, 0, name, "accent" if player.awaited else name_ink(player.pair))
    x = sheet.put(x + 2, 0, role, role_ink(player))
    sheet.put(x + 2 * bool(role), 0, rest, "dim")


def _draw_seat(sheet: Sheet, board: Board, player: Player) -> None:
    words, room = sheet.words, sheet.width - 2
    border = DOUBLE if player.awaited else THIN
    sheet.box(0, 0, sheet.width, sheet.height, "accent" if player.awaited else "line", border)
    name = "► " * player.awaited + words(player.name)
    unnamed_bot = player.bot and not player.name.startswith("Bot")
    title = first_that_fits(room - 2, words.join(name, say("bot") if unnamed_bot else ""), name)
    sheet.put(1, 0, f" {title} ", name_ink(player.pair))
    ours = player.pair is not None and board.me is not None and board.players[board.me].pair == player.pair
    pair = say("partner") if ours else pair_name(player.pair)
    footing = first_that_fits(
        room - 2,
        words.join(pair, _score(player), _evening(player)),
        words.join(pair, _score(player)) + f" ({player.evening_score})" * (player.evening_score is not None),
        words.join(pair, _score(player)),
    )
    sheet.put(sheet.width - width(footing) - 3, sheet.height - 1, f" {footing} ", "dim")

    margin = 1 + (room > 16)
    inside = sheet.part(margin, 1, sheet.width - 2 * margin, sheet.height - 2)
    caption = words(say("unreachable") if player.unreachable else player.caption)
    if player.unreachable:
        caption = first_that_fits(inside.width, words.join(f"! {caption}", player.caption), f"! {caption}")
    elif player.dealer:
        caption = first_that_fits(inside.width, words.join(caption, say("dealer")), caption)
    inside.put(0, inside.height - 1, clip(caption, inside.width), role_ink(player))
    _draw_holding(inside.part(0, 0, inside.width, inside.height - 1), board, player)


def _draw_holding(sheet: Sheet, board: Board, player: Player) -> None:
    if board.phase == "shuffling":
        sheet.put(0, 0, "✓" if player.checked else "…", "good" if player.checked else "dim")
        return
    if player.open_hand:
        draw_chips(sheet, player.open_hand, player.cards - len(player.open_hand), board.trump)
        return
    said = clip(sheet.words(_said(player)), sheet.width - 3)
    x = sheet.put(0, 0, str(player.cards), "strong") + 1
    room = sheet.width - x - width(said) - bool(said)
    backs = "▒ " * player.cards if 2 * player.cards <= room + 1 else "▒" * player.cards
    for y in range(sheet.height):
        for offset, letter in enumerate(backs[: max(room, 0)]):
            if letter != " ":
                sheet.put(x + offset, y, letter, "back")
    sheet.put(sheet.width - width(said), 0, said, "accent")


def _said(player: Player) -> Text:
    return say("“{words}”", words=player.said) if player.said else ""


def _score(player: Player) -> Text:
    return say("score {score}", score=player.score)


def _evening(player: Player) -> Text:
    return "" if player.evening_score is None else say("evening {score}", score=player.evening_score)
