"""From the deals of a chain to game records, for replay."""

from durnius_p2p.protocol.match import Deal, Match
from durnius_p2p.rules.cards import in_order
from durnius_p2p.rules.engine import settle
from durnius_p2p.rules.game import Game
from durnius_p2p.rules.records import Record


def record_of(match: Match, deal: Deal) -> Record:
    """A deal whose trump is known. Unless it was opened, the hands are only the publicly known cards."""
    state, rules = deal.game, match.terms.rules
    assert state is not None
    if deal.open_deck is None:
        known = (settle(state)[0] if state.table and state.turn is None else state).known
        hands = tuple(in_order(cards) for cards in known)
    else:
        game = Game(
            deal.open_deck,
            rules=rules,
            players=match.players,
            dealer=deal.dealer,
            after_durnius=deal.after_durnius,
        )
        for _, move in deal.moves:
            game.play(move)
        hands = game.hands
    moves, seats = tuple(str(move) for _, move in deal.moves), tuple(seat for seat, _ in deal.moves)
    return Record(
        rules,
        match.players,
        deal.dealer,
        deal.after_durnius,
        deal.open_deck,
        moves,
        seats,
        hands,
        state.durnius,
    )
