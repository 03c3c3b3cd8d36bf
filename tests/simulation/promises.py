"""What must hold at every honest machine when a simulated match has come to rest.

These checks know every seat's secrets, so they can see what no player could.
"""

from durnius_p2p.crypto import deck
from durnius_p2p.crypto.group import POINT_BYTES, add, encode, public_sum
from durnius_p2p.protocol.audit import audit, conclude, cross_check
from durnius_p2p.protocol.lines import Closing, Entry
from durnius_p2p.protocol.violation import seat_name
from durnius_p2p.rules.cards import label
from durnius_p2p.rules.game import Game
from tests.simulation.cheater import Cheater
from tests.support.memory import source_of


def check_promises(world):
    """Gives the audit of each honest machine's log."""
    honest = [machine for machine in world.machines if not isinstance(machine, Cheater)]
    seats = [seat for machine in world.machines for seat in machine.seats()]
    check_agreement(honest)
    dealt = {}
    for machine in honest:
        check_secrecy(machine)
        check_nothing_is_signed_twice(machine)
        latest = {after.deal.number: after for _, after in machine.steps if after.deal.game}
        dealt |= {match.head: match for match in latest.values()}
    for match in dealt.values():
        check_fairness_and_legality(match, seats)
    return check_blame(honest)


def check_agreement(honest):
    heads = {}
    for before, _ in (step for machine in honest for step in machine.steps):
        if before.kind == "confirm":
            assert heads.setdefault(before.step, before.head) == before.head


def check_secrecy(machine):
    """No seed while its seat is in, and no share of its own card or of one still face down in the stock."""
    seats = {seat.number: seat for seat in machine.seats()}
    kinds = {line.step: line.body.kind for line, _ in machine.signed if isinstance(line, Entry)}
    given = {}
    for line, match in machine.signed:
        kind = line.body.kind if isinstance(line, Entry) else None
        if kind in ("shares", "reveal"):
            assert kinds[line.step - 1] in ("confirm", "shares")
        if kind == "reveal":
            game = match.deal.game
            is_out = match.terms.version >= 2 and line.seat in game.out and not game.stock
            assert game.durnius is not None or is_out
        if kind is not None:
            assert line.seat not in match.deal.seeds
        if kind == "shares":
            data = line.body.shares
            shares = {data[at : at + POINT_BYTES] for at in range(0, len(data), POINT_BYTES)}
            so_far = given.setdefault((line.seat, match.deal.number), set())
            so_far |= shares
            x = deck.secret_key(seats[line.seat].seed(match))
            assert so_far.isdisjoint(encode([public_sum((x, A))]) for A in _secret_from(line.seat, match))


def _secret_from(seat, match):
    deal, cards = match.deal, match.deal.decks[-1]
    drawn = len(cards) - deal.game.stock if deal.game else 6 * match.players
    face_up = len(deal.turned) + (deal.game is None)
    own = [cards[position] for receiver, position in deal.due if receiver == seat]
    secret = {card.A for card in (*cards[drawn:], *own, *deal.dealt.get(seat, ()))}
    return secret - {card.A for card in cards[len(cards) - face_up :]}


def check_fairness_and_legality(match, seats):
    """The deck, opened with everyone's keys, is the right cards, and the moves are legal with open hands."""
    deal, rules = match.deal, match.terms.rules
    x = sum(deck.secret_key(seat.seed(match)) for seat in seats)
    cards = [deck.cards_by_point(rules.cards)[add((B, public_sum((-x, A))))] for A, B in deal.decks[-1]]
    game = Game(
        cards, rules=rules, players=match.players, dealer=deal.dealer, after_durnius=deal.after_durnius
    )
    for seat, move in deal.moves:
        assert game.turn == seat
        game.play(move)
    assert deal.game.durnius in (None, game.durnius)


def check_nothing_is_signed_twice(machine):
    """Not even with the same bytes: had the step been a move, the player might have chosen another."""
    last, closed = {}, set()
    for line, _ in machine.signed:
        assert line.seat not in closed
        if isinstance(line, Closing):
            closed.add(line.seat)
            assert line.last == last.get(line.seat, 0)
        else:
            assert line.step > last.get(line.seat, -1)
            last[line.seat] = line.step


def check_blame(honest):
    """The audit of a log says what its player was told, and neither one log nor all blame the honest."""
    sources = [source_of(machine.log.data()) for machine in honest]
    reports = dict(zip(honest, map(audit, sources), strict=True))
    for machine, report in reports.items():
        live = conclude(machine.chain)
        assert (report.verdict, report.reason) == (live.verdict, live.reason)
        assert report.chain.match.score == machine.chain.match.score
    chains = [machine.chain for machine in honest]
    if len({chain.match.table for chain in chains}) == 1 < len(chains):
        _, together = cross_check([(source, audit(source)) for source in sources])
        verdicts = {report.verdict for report in reports.values()}
        if all(len(chain.closings) < len(together.chain.closings) for chain in chains):
            verdicts.add("fair")  # Each log lacks a closing that another holds.
        assert together.verdict in verdicts
        chains.append(together.chain)
    blamed = {seat for chain in chains if chain.violation for seat in chain.violation.blame}
    assert blamed.isdisjoint(seat for machine in honest for seat in machine.secrets)
    return reports


def check_outcome(world, reports, cheat, deals):
    """`cheat` is the one that fired, if any did."""
    cheater = world.machines[0]
    terms, stayers = cheater.terms, [machine for machine in reports if not machine.went_home]
    assert all(machine.replica.done for machine in reports)
    for machine in stayers:
        report = reports[machine]
        if cheat and cheat.deed:
            deed = cheat.deed.format(card=cheater.card and label(cheater.card))
            name = seat_name(terms, cheater.number)
            assert str(report.reason) == f"{name} broke the rules: {deed}.", report.reason
            assert (report.verdict, report.chain.violation.blame) == ("violation", (cheater.number,))
        elif cheat and cheat.unfinished:
            assert report.verdict == "unfinished", report.reason
            others = [seat_name(terms, min(m.secrets)) for m in reports if m is not machine and m.secrets]
            part = cheat.unfinished.format(cheater=seat_name(terms, cheater.number), other=[*others, None][0])
            assert part in str(report.reason), report.reason
        elif len(stayers) == len(reports):
            assert (report.verdict, len(report.results)) == ("fair", deals), report.reason
        else:
            last_deal = min(gone.signed[-1][1].deal.number for gone in reports if gone.went_home)
            verdict = "fair" if terms.deals in (None, len(report.results)) else "unfinished"
            assert (report.verdict, len(report.results)) == (verdict, last_deal), report.reason
