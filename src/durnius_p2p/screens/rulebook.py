"""The rules in plain words: a table's options, and how to play under them."""

from dataclasses import replace

from durnius_p2p.rules.options import CHOICES, PRESETS, Rules
from durnius_p2p.screens.scene import Action, Setting
from durnius_p2p.words import Phrase, Text, say, say_count

_PRESET_NAMES = {
    "lithuanian": say("Lithuanian"),
    "podkidnoy": say("Podkidnoy"),
    "perevodnoy": say("Perevodnoy"),
}
_YES_NO: tuple[Text, ...] = (say("no"), say("yes"))
_OPTIONS: dict[str, tuple[Phrase, tuple[Text, ...]]] = {
    "teams": (say("Two against two"), _YES_NO),
    "deck": (say("Cards"), ("36", "52", "24")),
    "jokers": (say("Jokers"), _YES_NO),
    "direction": (say("Direction"), (say("clockwise"), say("counter-clockwise"))),
    "first": (say("First lead"), (say("after the dealer"), say("lowest card"), say("lowest trump"))),
    "refill": (say("Drawing"), (say("in turn"), say("defender last"))),
    "throw_in": (say("Who throws in"), (say("everyone"), say("neighbours"))),
    "first_bout_five": (say("Five at first"), _YES_NO),
    "transfer": (say("Transfers"), _YES_NO),
}
"""Each option's name, and its values' in the order of `CHOICES`."""


def settings(rules: Rules) -> tuple[Setting, ...]:
    """The host's controls."""
    presets = tuple(
        Action(
            f"preset {name}", _PRESET_NAMES[name], chosen=Rules.preset(name) == replace(rules, teams=False)
        )
        for name in PRESETS
    )
    rows = [
        Setting(say("Rules"), next((one.label for one in presets if one.chosen), say("our own")), presets)
    ]
    for option, (title, labels) in _OPTIONS.items():
        choices = tuple(
            Action(f"rule {option} {str(value).lower()}", label, chosen=getattr(rules, option) == value)
            for value, label in zip(CHOICES[option], labels, strict=True)
        )
        rows.append(Setting(title, next(one.label for one in choices if one.chosen), choices))
    return tuple(rows)


def describe(rules: Rules, deals: int | None) -> tuple[Phrase, ...]:
    """What a player agrees to."""
    decks = {
        24: say("24 cards, nine to ace."),
        36: say("36 cards, six to ace."),
        52: say("52 cards, two to ace."),
    }
    first = {
        "dealer-left": say("The player after the dealer leads first."),
        "lowest-card": say("Whoever has the lowest card shows it and leads first."),
        "lowest-trump": say("The lowest trump leads first; after a loss, the player after the durnius."),
    }
    if rules.teams:
        throwers = say("Two against two: partners sit opposite, and only the attacking pair throws in.")
    elif rules.throw_in == "neighbours":
        throwers = say("Each for themselves; only the defender's neighbours throw in.")
    else:
        throwers = say("Each for themselves; everyone may throw in.")
    lines = [
        throwers,
        decks[rules.deck],
        rules.jokers and say("Two jokers: each beats any card of its colour, and nothing beats it."),
        say("Play goes clockwise.")
        if rules.direction == "clockwise"
        else say("Play goes counter-clockwise."),
        first[rules.first],
        rules.refill == "defender-last" and say("The defender draws last."),
        rules.first_bout_five and say("At most five attacking cards until the first discard."),
        rules.transfer and say("The defender may pass the attack on with a card of the same rank."),
        deals and say_count("The match is {n} deal long.", "The match is {n} deals long.", deals),
    ]
    return tuple(line for line in lines if isinstance(line, Phrase))


def how_to_play(rules: Rules, deals: int | None) -> tuple[Phrase, ...]:
    """The rules page: the aim, this table's options, then the game."""
    lines = [
        say("Everyone gets six cards. The card under the stock sets the trump suit, and is drawn last."),
        say("The leader attacks the next player with one card, or several of one rank."),
        say(
            "The defender beats each with a higher card of its suit or with a trump, or else takes them all."
        ),
        say(
            "The attackers may throw in cards of any rank on the table: up to six in all, "
            "and no more than the defender held."
        ),
        say("If all are beaten they are discarded, and the defender leads. One who takes loses that turn."),
        say("After each bout everyone draws back up to six, the leader first, while the stock lasts."),
    ]
    if rules.teams:
        lines.append(say("When your partner is out, you play their seat too. The first pair to be out wins."))
    aim = say("Get rid of your cards. The last player who holds any is the durnius.")
    return (aim, *describe(rules, deals), *lines)
