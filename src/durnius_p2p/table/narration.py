"""Moves, results and scores in words."""

from collections.abc import Sequence

from durnius_p2p.rules.cards import Card, label
from durnius_p2p.rules.moves import Move
from durnius_p2p.words import Phrase, say


def cards(some: Sequence[Card]) -> str:
    return " ".join(map(label, some))


def order(move: Move) -> Phrase:
    """As a button or a hint has it."""
    played = cards(move.played)
    match move.kind:
        case "attack":
            return say("Play {cards}", cards=played)
        case "beat":
            return say("Beat {attack} with {card}", attack=label(move.cards[0]), card=played)
        case "transfer":
            return say("Transfer with {card}", card=played)
    return say("Take") if move.kind == "take" else say("Pass")


def deed(name: str, move: Move) -> Phrase:
    played = cards(move.played)
    match move.kind:
        case "attack":
            return say("{name} plays {cards}", name=name, cards=played)
        case "beat":
            return say(
                "{name} beats {attack} with {card}", name=name, attack=label(move.cards[0]), card=played
            )
        case "transfer":
            return say("{name} transfers with {card}", name=name, card=played)
    return say("{name} takes", name=name) if move.kind == "take" else say("{name} passes", name=name)


def result(names: Sequence[str], durnius: tuple[int, ...] | None) -> Phrase:
    if durnius is None:
        return say("not finished")
    if len(durnius) == 1:
        return say("{name} is the durnius", name=names[durnius[0]])
    return (
        say("{names} are the durnius", names=tuple(names[seat] for seat in durnius))
        if durnius
        else say("a draw")
    )


def deal_result(deal: int, names: Sequence[str], durnius: tuple[int, ...] | None) -> Phrase:
    return say("Deal {deal}: {result}", deal=deal, result=result(names, durnius))


def standing(names: Sequence[str], score: Sequence[int]) -> str:
    return ", ".join(f"{name}: {losses}" for name, losses in zip(names, score, strict=False))


def score_line(names: Sequence[str], score: Sequence[int]) -> Phrase:
    return say("Times the durnius — {score}", score=standing(names, score))


VERIFIED = say("Verified: the shuffle and every move were fair.")


def seal_line(seal: str) -> Phrase:
    return say("Seal: {seal}. If everyone reads the same four words, you are all at one table.", seal=seal)
