"""Why a match stopped early, in words. Closings are claims, so none of this is blame."""

from durnius_p2p.protocol.chain import Chain
from durnius_p2p.words import Phrase, say


def why_unfinished(chain: Chain, torn: bool = False) -> Phrase:
    names, closings = chain.match.terms.names, chain.closings.values()
    if torn:
        return say("The log breaks off in the middle of a line, as a crash leaves it.")
    silent = sorted({seat for closing in closings for seat in closing.silent if seat < len(names)})
    people = [closing for closing in closings if not chain.match.terms.seats[closing.seat].bot] or closings
    if silent:
        return say(
            "{name} gave up waiting for {others}.",
            name=tuple(names[closing.seat] for closing in people if closing.silent),
            others=tuple(names[seat] for seat in silent),
        )
    if left := tuple(names[closing.seat] for closing in people if closing.reason == "left"):
        return say("{name} left before the end.", name=left)
    if any(closing.reason == "over" for closing in closings):
        awaited = [seat for seat in range(len(names)) if seat not in chain.closings]
    else:
        awaited = list(chain.match.missing)
    if not awaited:
        return say("The players stopped at different points.")
    return say("The log stops while the table was waiting for {name}.", name=tuple(names[s] for s in awaited))
