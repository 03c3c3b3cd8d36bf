"""Cheats with moves."""

from durnius_p2p.protocol import lines
from durnius_p2p.rules.cards import is_joker
from tests.simulation.cheater import cheat, step

UNREADABLE = "sent a move that is not written as the format demands"
PASS = lines.MoveBody("pass", ())


def leading(match):
    return match.kind == "move" and not match.deal.game.table


def lead_with_one_of(me, choices):
    yield lambda match: leading(match) and choices(match.deal.game)
    me.card = min(choices(me.match.deal.game))
    me.tell(me.entry(lines.MoveBody(f"attack {me.card}", (me.hold_proof(me.card),))))


@cheat("played {card} without holding it")
def card_not_held(me):
    def unseen(game):
        return game.hidden[me.number] and set(game.rules.cards) - game.seen - set(me.view.hand)

    yield from lead_with_one_of(me, unseen)


@cheat("made an illegal move: {card} is not in the hand")
def card_played_twice(me):
    """The card was dealt to this seat, so its hold proof is true."""
    yield from lead_with_one_of(me, lambda game: set(me.seat.dealt_cards(me.match)) - set(me.view.hand))


@cheat(UNREADABLE)
def hidden_card_without_a_proof(me):
    yield lambda match: leading(match) and me.honest_body().proofs
    me.tell(me.entry(lines.MoveBody(me.honest_body().move, ())))


@cheat("made an illegal move: the leader must lead a card")
def passing_the_lead(me):
    yield leading
    me.tell(me.entry(PASS))


@cheat("made an illegal move: cards that are led together must be of one rank")
def leading_two_ranks(me):
    def one_of_each_rank():
        return list({card[0]: card for card in me.view.hand if not is_joker(card)}.values())

    yield lambda match: leading(match) and len(one_of_each_rank()) > 1
    cards = [card for card in me.terms.rules.cards if card in one_of_each_rank()][:2]
    me.tell(me.entry(lines.MoveBody(f"attack {' '.join(cards)}", tuple(map(me.hold_proof, cards)))))


@cheat("acted out of turn")
def moving_twice_running(me):
    yield leading
    me.play(me.honest_body())
    me.tell(me.entry(PASS))


@cheat("acted out of turn")
def moving_in_a_step_long_past(me):
    yield step("reveal")
    past = next(before for before, _ in me.steps if before.kind == "move" and me.number not in before.owed)
    me.tell(me.entry(PASS, past))


@cheat("signed a false account of the cards or the score")
def wrong_state_hash(me):
    yield lambda match: match.kind == "confirm" and match.deal.game
    me.tell(me.entry(lines.Confirm(), state=bytes(32)))
