"""Signed proof that somebody broke the protocol."""

from durnius_p2p.protocol.lines import Entry, Line
from durnius_p2p.words import Phrase, say


class Violation(Exception):
    """It carries its blame and its evidence from where it is found. `deed` completes "Ona ..."."""

    def __init__(self, blame: tuple[int, ...], deed: Phrase, evidence: tuple[Line, ...]) -> None:
        super().__init__(blame, deed)
        self.blame = blame
        self.deed = deed
        self.evidence = evidence

    def sentence(self, names: tuple[str, ...]) -> Phrase:
        cheats = tuple(names[seat] for seat in self.blame)
        return say("{name} broke the rules: {deed}.", name=cheats, deed=self.deed)


def out_of_turn(entry: Entry) -> Violation:
    return Violation((entry.seat,), say("acted out of turn"), (entry,))
