"""Cheats with the chain itself: two stories, replays, a false relay, and false endings."""

from msgspec.structs import replace

from durnius_p2p.crypto import deck
from durnius_p2p.protocol import lines, steps
from tests.simulation.cheater import cheat, step
from tests.simulation.dealing_cheats import OTHER_SEED, shuffled

TWO_STORIES = "told different players different things"


@cheat(TWO_STORIES)
def different_moves(me):
    yield lambda match: match.kind == "move" and len(me.view.legal) > 1
    me.split(*(me.seat.entry(me.match, move) for move in me.view.legal[:2]))


@cheat(TWO_STORIES)
def different_decks(me):
    yield step("shuffle")
    decks = (shuffled(me), shuffled(me, OTHER_SEED))
    me.split(*(me.entry(lines.Shuffle(deck.encode_cards(cards))) for cards in decks))


@cheat(TWO_STORIES)
def different_charters(me):
    yield step("charter")
    me.split(me.entry(me.honest_body()), me.entry(lines.Charter(me.terms, bytes(32))))


@cheat("signed other rules or players than the rest of the table")
def charter_with_other_terms(me):
    yield step("charter")
    me.tell(me.entry(replace(me.honest_body(), terms=replace(me.terms, deals=7))))


def replay(me, old):
    """As they were, and relabelled as if for this step and as if they were its own."""
    here = {"table": me.match.table, "step": me.match.step, "head": me.match.head}
    me.slip_in(
        *old, *(replace(line, **here) for line in old), *(replace(line, seat=me.number) for line in old)
    )


@cheat()
def replay_from_another_step(me):
    yield lambda match: match.kind == "confirm" and match.deal.game
    replay(me, [line for line in me.log.lines if line.body.kind == "confirm"][:3])


@cheat(deals=2)
def replay_from_another_deal(me):
    yield lambda match: match.kind == "reveal" and match.deal.number == 2
    replay(me, [line for line in me.log.lines if line.body.kind == "reveal"][:3])


@cheat()
def replay_from_another_table(me):
    """Even if the others' keys had signed a second charter, and left that table."""
    yield step("reveal")
    elsewhere = steps.begin(replace(me.terms, id=bytes(32)))
    seats = [seat for machine in me.world.machines for seat in machine.seats()][:2]
    replay(me, [line for s in seats for line in (s.entry(elsewhere), s.closing(elsewhere, 0, "left"))])


def relay(me, change, chance):
    """From the shuffle proofs on, a line of another seat is sometimes replaced by what `change` gives."""
    yield step("prove")
    start = me.match.step

    def passed_on(line):
        exposed = line.seat != me.number and line.step >= start
        return change(line) if exposed and me.world.random.random() < chance else [line]

    me.tamper(lambda batch: [passed for line in batch for passed in passed_on(line)])


def dropped(line):
    return []


def altered(line):
    return [replace(line, state=bytes(32)) if isinstance(line, lines.Entry) else replace(line, last=0)]


@cheat(unfinished="gave up waiting for {other}.", relay=True)
def relay_that_drops_everything(me):
    yield from relay(me, dropped, chance=1)


@cheat(unfinished="gave up waiting for {other}.", relay=True)
def relay_that_alters_everything(me):
    yield from relay(me, altered, chance=1)


@cheat(relay=True)
def relay_that_drops_some(me):
    yield from relay(me, dropped, chance=0.1)


@cheat(relay=True)
def relay_that_alters_some(me):
    yield from relay(me, altered, chance=0.1)


@cheat(relay=True)
def relay_that_reorders(me):
    """Every other message, or a player with an old log would catch up too slowly for the others' patience."""
    yield step("prove")
    me.tamper(lambda batch: batch[:: me.world.random.choice((1, -1))])


@cheat("declared the match over in the middle of a deal")
def over_in_mid_deal(me):
    yield step("move")
    me.tell(me.closing("over"))


@cheat("declared the match over in the middle of a deal")
def over_instead_of_the_reveal(me):
    yield step("reveal")
    me.tell(me.closing("over"))


@cheat(unfinished="{cheater} left before the end.", deals=2)
def over_before_the_agreed_number_of_deals(me):
    yield lambda match: match.kind == "commit" and match.deal.number == 2
    me.tell(me.closing("over"))


@cheat("ended the match in two different ways")
def two_closings(me):
    yield step("move")
    me.split(me.closing("left"), me.closing("stopped"))


@cheat("played on after leaving the match")
def playing_on_after_closing(me):
    yield step("move")
    me.tell(me.closing("left"), me.entry(me.honest_body()))


@cheat("played on after leaving the match")
def closing_that_disowns_a_move(me):
    yield step("move")
    me.tell(me.entry(me.honest_body()), me.closing("left"))


@cheat(unfinished="{cheater} left before the end.")
def walking_out(me):
    yield step("move")
    me.tell(me.closing("left"))
