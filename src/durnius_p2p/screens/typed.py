"""Moves as people type them: `7h` for the one way to play that card, `t` to take, and the full notation."""

from durnius_p2p.rules.cards import Card, in_order, label, read_cards
from durnius_p2p.rules.moves import Move
from durnius_p2p.rules.view import View
from durnius_p2p.screens.keyboard import shortcut
from durnius_p2p.problems import Misuse
from durnius_p2p.words import say

_WORDS = {
    "attack": ("a", "throw", "lead", "pulti", "primesti", "ходить", "подкинуть"),
    "beat": ("b", "kirsti", "kertu", "бить", "бью"),
    "take": ("t", "imti", "imu", "взять", "беру"),
    "pass": ("p", "pasuoti", "pasuoju", "пас", "бито"),
    "transfer": ("permesti", "перевести"),
}
_VERBS = {word: kind for kind, words in _WORDS.items() for word in (kind, *words)}


def interpret(text: str, view: View) -> Move:
    """The move that was meant, legal or not. Raises UnreadableMove or Misuse if there is none or several."""
    word, _, rest = text.strip().partition(" ")
    verb = _VERBS.get(word.lower()) or _VERBS.get(shortcut(word))
    written = rest if verb else text
    cards = read_cards(written)
    if cards is None:
        cards = read_cards("".join(map(shortcut, written)))
    if cards and len(cards) == 1 and verb in (None, "beat"):
        return _play(cards[0], view, verb)
    if cards and verb is None:
        verb = "beat" if view.seat == view.defender else "attack"
    if verb is None or cards is None:
        return Move.parse(text)
    return Move.parse(" ".join((verb, *(in_order(cards) if verb == "attack" else cards))))


def _play(card: Card, view: View, verb: str | None) -> Move:
    ways = [move for move in view.legal if move.played == (card,) and verb in (None, move.kind)]
    if len(ways) > 1:
        raise Misuse(
            say(
                "{card} can be played in more than one way: {ways}.",
                card=label(card),
                ways=" / ".join(map(str, ways)),
            )
        )
    if ways:
        return ways[0]
    unbeaten = view.state.unbeaten  # The likeliest wrong move, so that the engine can say why it is wrong.
    return (
        Move("beat", (unbeaten[0], card))
        if unbeaten and view.seat == view.defender
        else Move("attack", (card,))
    )
