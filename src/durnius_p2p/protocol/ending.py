"""Why a match stopped early, in words. Closings are claims, so none of this is blame."""

from durnius_p2p.protocol.chain import Chain
from durnius_p2p.protocol.lines import Closing
from durnius_p2p.words import Phrase, say


def why_unfinished(chain: Chain, torn: bool = False) -> Phrase:
    names, closings = chain.match.terms.names, chain.closings.values()
    if torn:
        return say("The log breaks off in the middle of a line, as a crash leaves it.")
    waiters = [closing for closing in closings if closing.reason == "silent"]
    if silent := tuple(name for seat, name in enumerate(names) if any(seat in c.silent for c in waiters)):
        return say("{name} gave up waiting for {others}.", name=_authors(chain, waiters), others=silent)
    leaving = ("left",) if chain.match.terms.deals is None else ("left", "over")
    if left := _authors(chain, [closing for closing in closings if closing.reason in leaving]):
        return say("{name} left before the end.", name=left)
    if any(closing.reason == "over" for closing in closings):
        awaited = [seat for seat in range(len(names)) if seat not in chain.closings]
    else:
        awaited = list(chain.match.missing)
    if not awaited:
        return say("The players stopped at different points.")
    return say("The log stops while the table was waiting for {name}.", name=tuple(names[s] for s in awaited))


def _authors(chain: Chain, closings: list[Closing]) -> tuple[str, ...]:
    """In seat order. Bots close with the player who runs them, so they are named only if nobody else is."""
    holders = [chain.match.terms.seats[seat] for seat in sorted(closing.seat for closing in closings)]
    return tuple(holder.name for holder in [holder for holder in holders if not holder.bot] or holders)
