"""Cheats with the lot, keys, shuffles, shares and seeds."""

from msgspec.structs import replace

from durnius_p2p.crypto import deck, denial_proof, share_proof, shuffle_proof
from durnius_p2p.crypto.group import G, add, decode, encode, negate
from durnius_p2p.protocol import lines
from tests.simulation.cheater import cheat, step

BAD_FORM = "sent cards or a proof in a form that is not allowed"
BAD_KEY = "tried to lock the deck with a lock that was not their own"
BAD_SHUFFLE = "could not prove an honest shuffle"
OTHER_SEED = bytes(32)


def last_to_commit(match):
    return match.kind == "commit" and len(match.missing) == 1


def shuffled(me, seed=None):
    return deck.shuffle(me.match.deal.decks[-1], me.match.deal.joint_key, seed or me.seed)


def shuffle_with_top_card(me, make_card):
    yield step("shuffle")
    cards = shuffled(me)
    me.play(lines.Shuffle(deck.encode_cards((make_card(cards, me.match.deal.joint_key), *cards[1:]))))


@cheat(BAD_SHUFFLE)
def duplicated_card(me):
    yield from shuffle_with_top_card(me, lambda cards, Y: deck.shuffle(cards[1:2], Y, OTHER_SEED)[0])


@cheat(BAD_FORM)
def duplicated_card_with_the_same_mask(me):
    yield from shuffle_with_top_card(me, lambda cards, Y: cards[1])


@cheat(BAD_SHUFFLE)
def swapped_card(me):
    ace = ["AS"]
    yield from shuffle_with_top_card(
        me, lambda _, Y: deck.shuffle(deck.starting_deck(ace, Y), Y, OTHER_SEED)[0]
    )


@cheat(BAD_SHUFFLE)
def marked_card(me):
    yield from shuffle_with_top_card(me, lambda cards, Y: deck.Masked(cards[0].A, add((cards[0].B, G))))


@cheat(BAD_FORM)
def short_deck(me):
    yield step("shuffle")
    me.tell(me.entry(lines.Shuffle(deck.encode_cards(shuffled(me)[1:]))))


@cheat("shuffled in another way than they had promised")
def shuffle_from_another_seed(me):
    yield step("shuffle")
    me.play(lines.Shuffle(deck.encode_cards(shuffled(me, OTHER_SEED))))
    yield step("prove")
    decks = me.match.shuffle_of(me.number)
    me.play(lines.Prove(shuffle_proof.prove(me.context, me.match.deal.joint_key, *decks, OTHER_SEED)))
    yield step("reveal")
    me.tell(me.entry(me.honest_body()))


def wait_for_the_other_commits(me):
    yield step("commit")
    me.hold_back_until(last_to_commit)
    yield last_to_commit


@cheat(BAD_KEY)
def cancelling_key(me):
    yield from wait_for_the_other_commits(me)
    key = add((deck.public_key(me.seed), negate(add(me.match.deal.keys.values()))))
    me.tell(me.entry(replace(me.honest_body(), key=encode([key]))))


@cheat(BAD_KEY)
def copied_commit(me):
    yield from wait_for_the_other_commits(me)
    me.tell(me.entry(next(iter(me.match.entries.values())).body))


@cheat(BAD_KEY, deals=2)
def commit_of_the_last_deal_signed_anew(me):
    yield step("commit")
    body = me.honest_body()
    yield lambda match: match.kind == "commit" and match.deal.number == 2
    me.tell(me.entry(body))


@cheat("changed their lot for who deals first")
def false_lot(me):
    yield step("lot")
    me.tell(me.entry(lines.Lot(OTHER_SEED)))


@cheat("tampered with a card while it was being dealt")
def false_share(me):
    yield step("shares")
    body = me.honest_body()
    (first, *rest), _ = decode(body.shares, points=len(me.match.deal.due_from(me.number)))
    me.tell(me.entry(replace(body, shares=encode([add((first, G)), *rest]))))


def shares_for(me, positions):
    shares, proof = share_proof.prove(me.context, me.match.deal.decks[-1], positions, me.seed)
    return lines.Shares(encode(shares), proof)


def top_of_the_stock(me):
    """Or the last card, if the whole deck is dealt."""
    return min(6 * me.match.players, len(me.terms.rules.cards) - 1)


@cheat(BAD_FORM)
def asking_for_a_stock_card_with_the_hands(me):
    """There is no message that asks for a share. The nearest thing is to go first, and hope for an answer."""
    yield step("shares")
    me.tell(me.entry(shares_for(me, [*me.match.deal.due_from(me.number), top_of_the_stock(me)])))


@cheat("sent something other than what was due")
def asking_for_shares_before_the_confirm(me):
    yield step("confirm")
    me.tell(me.entry(shares_for(me, [top_of_the_stock(me)])))


@cheat()
def asking_for_shares_at_an_invented_head(me):
    yield step("shares")
    me.slip_in(me.entry(shares_for(me, [top_of_the_stock(me)]), step=10**6, head=bytes(32)))


@cheat(unfinished="gave up waiting for {cheater}.")
def withheld_share(me):
    yield step("shares")
    me.tell()


def asked_for_a_card(me, held):
    def test(match):
        return match.kind == "show" and held == any(c in me.view.hand for c in match.deal.questions[0].cards)

    return test


@cheat("denied holding the lowest card without proof", options={"first": "lowest-card"})
def false_denial(me):
    yield asked_for_a_card(me, held=True)
    absent = [card for card in me.terms.rules.cards if card not in me.view.hand]
    points = [deck.card_point(card) for card in absent[: len(me.match.deal.questions[0].cards)]]
    proof = denial_proof.prove(me.context, me.match.deal.dealt[me.number], points, me.seed)
    me.tell(me.entry(lines.Show(None, proof)))


@cheat("claimed the lead with the wrong card", options={"first": "lowest-trump"})
def lead_claimed_with_a_higher_card(me):
    yield asked_for_a_card(me, held=False)
    me.tell(me.entry(lines.Show(me.view.hand[0], me.hold_proof(me.view.hand[0]))))


@cheat("played {card} without holding it", options={"first": "lowest-trump"})
def lead_claimed_with_a_card_not_held(me):
    yield asked_for_a_card(me, held=False)
    me.card = me.match.deal.questions[0].cards[0]
    me.tell(me.entry(lines.Show(me.card, me.hold_proof(me.card))))


@cheat("lied about their shuffle when the cards were opened")
def false_reveal(me):
    yield step("reveal")
    me.tell(me.entry(lines.Reveal(OTHER_SEED)))


@cheat(unfinished="gave up waiting for {cheater}.")
def withheld_reveal(me):
    yield step("reveal")
    me.tell()
