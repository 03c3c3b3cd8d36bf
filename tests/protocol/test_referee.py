"""Single entries that are wrong in just one way. Whole matches with cheats are in tests/simulation."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from durnius_p2p.crypto import deck, hold_proof, key_proof
from durnius_p2p.crypto.group import encode
from durnius_p2p.protocol import lines, referee
from durnius_p2p.protocol.violation import Violation
from durnius_p2p.rules.cards import label
from durnius_p2p.rules.moves import CONCEDE, Move
from durnius_p2p.rules.options import Rules
from tests.support.memory import MemoryTable
from tests.support.tables import SHORT, with_deck

OTHER_SEED = bytes(32)


def entry_with(table, seat, body):
    match = table.match
    entry = lines.Entry(match.table, match.step, seat.number, match.head, match.state_hash, body)
    return lines.signed(entry, seat.signer)


def deed(table, seat, body):
    entry = entry_with(table, seat, body)
    with pytest.raises(Violation) as raised:
        referee.judge(table.match, entry)
    assert (raised.value.blame, raised.value.evidence) == ((seat.number,), (entry,))
    return str(raised.value.deed)


def proof_of(table, seat, card):
    """For a card that is not held, the best that the seat can do."""
    match, cards = table.match, seat.dealt_cards(table.match)
    place, dealt = cards.index(card) if card in cards else 0, match.deal.dealt[seat.number]
    return hold_proof.prove(match.context(seat.number), dealt, deck.card_point(card), place, seat.seed(match))


@pytest.fixture(scope="module")
def lead():
    table = MemoryTable(rules=SHORT).play(until=lambda match: match.kind == "move")
    return table, table.seats[table.match.owed[0]]


@pytest.mark.parametrize("false_at", [0, 1])
def test_every_card_of_a_lead_needs_a_true_proof(lead, false_at):
    table, seat = lead
    view = seat.view(table.match)
    cards = next(
        pair
        for pair in combinations([card for card in SHORT.cards if card != view.trump], 2)
        if pair[0][0] == pair[1][0] and pair[false_at] not in view.hand and pair[1 - false_at] in view.hand
    )
    body = lines.MoveBody(str(Move("attack", cards)), tuple(proof_of(table, seat, card) for card in cards))
    assert deed(table, seat, body) == f"played {label(cards[false_at])} without holding it"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: replace(body, move=body.move.lower()),
        lambda body: replace(body, move=body.move.replace(" ", "")),
        lambda body: replace(body, move="resign"),
        lambda body: replace(body, proofs=body.proofs * 2),
        lambda body: replace(body, move="concede"),
    ],
    ids=["lower case", "no space", "no move", "a proof too many", "a proof for no card"],
)
def test_a_move_must_be_written_exactly(lead, spoil):
    table, seat = lead
    body = spoil(seat.body(table.match, seat.view(table.match).legal[0]))
    assert deed(table, seat, body) == "sent a move that is not written as the format demands"


def test_a_revealed_seed_must_give_the_key_that_was_used():
    """Jonas promises and shuffles with one seed, but his key and his shares come from another."""
    table = MemoryTable(rules=SHORT).play(until=lambda match: match.kind == "commit")
    jonas = table.seats[1]
    promised = jonas.seed(table.match)
    key, proof = encode([deck.public_key(OTHER_SEED)]), key_proof.prove(table.match.context(1), OTHER_SEED)
    table.outbox.append(
        entry_with(table, jonas, replace(jonas.body(table.match, None), key=key, proof=proof))
    )
    table.deliver()
    table.play(until=lambda match: match.kind == "shares")
    jonas.seed, table.choose = lambda match: OTHER_SEED, lambda view: CONCEDE
    table.play(until=lambda match: match.opening_deck)
    assert deed(table, jonas, lines.Reveal(promised)) == "shuffled in another way than they had promised"


def test_a_flashed_card_needs_a_proof_once_and_none_when_it_is_played():
    def flashing(view):
        return next((move for move in view.legal if move.kind == "flash"), view.legal[0])

    rules = Rules(deck=24, transfer=True, flash=True)
    table = MemoryTable(rules=rules, choose=flashing).play()
    moves = [line.body for line in table.logs[0].lines if line.body.kind == "move"]
    at, flash = next(
        (at, body) for at, body in enumerate(moves) if body.move.startswith("flash") and body.proofs
    )
    (card,) = Move.parse(flash.move).cards
    played = next(body for body in moves[at:] if Move.parse(body.move).played == (card,))
    assert (len(flash.proofs), played.proofs, table.replicas[0].chain.whole) == (1, (), True)


def test_a_move_out_of_turn_is_its_own_evidence(lead):
    table, seat = lead
    assert deed(table, table.seats[1 - seat.number], lines.MoveBody("take", ())) == "acted out of turn"


def test_a_move_is_noted_with_its_seat(lead):
    table, seat = lead
    move = seat.view(table.match).legal[0]
    assert referee.judge(table.match, seat.entry(table.match, move)).deal.moves == ((seat.number, move),)


def test_only_our_own_entry_is_spared_the_check_of_its_proof(lead):
    table, seat = lead
    body = replace(seat.body(table.match, seat.view(table.match).legal[0]), proofs=(bytes(384),))
    assert deed(table, seat, body).endswith("without holding it")
    assert referee.judge(table.match, entry_with(table, seat, body), own=True).step == table.match.step + 1


def test_the_last_seat_to_be_asked_for_a_rank_can_show_it_and_lead():
    """The dealer is dealt positions 3 to 5, and is asked last."""
    rules = Rules(deck=24, first="lowest-trump")
    table = with_deck(lambda cards: "9" + cards[-1][1] in cards[3:6], rules=rules)
    deal = table.play(until=lambda match: match.kind == "move").match.deal
    assert (deal.game.turn, deal.questions) == (deal.dealer, ())
    assert deal.game.known[deal.dealer] == {"9" + deal.game.trump_suit}


def test_a_final_reveal_releases_nobody():
    table = MemoryTable(rules=SHORT, choose=lambda view: CONCEDE)
    match = table.play(until=lambda match: match.opening_deck and match.entries).match
    assert (len(match.deal.seeds), match.released) == (1, set())
