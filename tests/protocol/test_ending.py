"""Who is named when a match stops early. Seats count from 0 in facts, and from 1 in words."""

import pytest

from durnius_p2p.protocol.audit import auditing, conclude
from durnius_p2p.protocol.ending import forfeit, owed, walked_out
from durnius_p2p.protocol.violation import out_of_turn
from durnius_p2p.rules.moves import CONCEDE
from tests.support.disputes import (
    SHORT,
    closing,
    cut,
    disputed,
    table_at,
    table_with_a_bot,
    with_a_changed_letter,
)
from tests.support.memory import MemoryTable, audit_bytes, each_check_once, fair_log, source_of


@pytest.fixture(scope="module", autouse=True)
def quick_audits():
    with each_check_once():
        yield


def ending(log):
    report = audit_bytes(log)
    assert report.verdict == "unfinished"
    return walked_out(report.chain), str(report.reason)


def at_a_move(**options):
    """A table, its log, the seat to move, and another."""
    table = table_at("move", **options)
    (mover,) = table.match.owed
    return table, table.logs[0].data(), mover, (mover + 1) % table.match.players


def test_a_loser_who_claims_silence_owes_the_step_and_forfeits():
    report = audit_bytes(disputed("loser-claims-silence"))
    assert (owed(report.chain), forfeit(report.chain), walked_out(report.chain)) == ((1,), (1,), (1,))
    assert (report.verdict, report.chain.match.score) == ("unfinished", (0, 0))
    reason = str(report.reason)
    assert "does not fit the log: the game was waiting for Jonas (seat 2)." in reason
    assert "already decide deal 1: it is lost by Jonas (seat 2)." in reason
    assert "waiting for Ona" not in reason


def test_whoever_stops_without_cause_is_named_and_not_the_player_whose_move_it_was():
    report = audit_bytes(disputed("stopped-without-cause"))
    assert (owed(report.chain), forfeit(report.chain), walked_out(report.chain)) == ((0,), (), (1,))
    assert str(report.reason).startswith("Jonas (seat 2) stopped the match first")
    assert "Nothing shows that anyone was slow" in str(report.reason)


def test_a_quitter_who_takes_his_closing_out_of_the_log_does_not_frame_the_other():
    *entries, _, hers = disputed("stopped-without-cause").splitlines(keepends=True)
    walkers, reason = ending(b"".join([*entries, hers]))
    assert walkers == ()
    assert "The cause is not in this log" in reason


def test_among_three_who_all_stopped_the_order_of_arrival_names_nobody():
    table, log, _, _ = at_a_move(players=3)
    walkers, reason = ending(log + b"".join(closing(table, seat, "stopped") for seat in (1, 2, 0)))
    assert walkers == ()
    assert "cannot show who began that" in reason


def test_a_cut_log_accuses_nobody_and_forfeits_only_what_was_lost_anyway():
    log = fair_log()
    (durnius,) = audit_bytes(log).results
    forfeits = []
    for lines in (*range(1, 60, 7), *range(-9, 0)):
        chain = audit_bytes(cut(log, lines)).chain
        assert walked_out(chain) == ()
        assert forfeit(chain) in ((), durnius)
        forfeits.append(bool(forfeit(chain)))
    assert forfeits[-3:] == [True, False, False]  # Once the result stands, it is in the score.
    assert not any(forfeits[:9])


def test_a_defender_who_quits_on_seeing_the_last_card_forfeits():
    def is_hopeless(match):
        game = match.deal.game
        if match.kind != "move" or game.stock or game.turn != game.defender:
            return False
        return not game.count(game.leader) and game.count(game.defender) > len(game.unbeaten)

    tables = (MemoryTable(seed, rules=SHORT).play(until=is_hopeless) for seed in range(9))
    table = next(table for table in tables if table.match.kind == "move")
    assert forfeit(table.replicas[0].chain) == table.match.owed


def test_conceding_and_vanishing_before_it_is_confirmed_is_a_forfeit():
    table, _, mover, _ = at_a_move()
    table.replicas[mover].sign(mover, CONCEDE)
    assert forfeit(table.replicas[mover].chain) == (mover,)


def test_leaving_in_mid_deal_is_a_walk_out_but_no_forfeit():
    table, _, _, other = at_a_move()
    chain = table.close(other, "left").replicas[0].chain
    assert (walked_out(chain), forfeit(chain)) == ((other,), ())


@pytest.mark.parametrize(
    ("kind", "walkers"), [("commit", ()), ("prove", ()), ("shares", (1,)), ("reveal", ())]
)
def test_a_walk_out_counts_from_when_a_hand_can_have_been_seen_until_the_result(kind, walkers):
    assert walked_out(table_at(kind).close(1, "left").replicas[0].chain) == walkers


def test_giving_up_on_a_player_who_owes_the_move_accuses_neither():
    table, log, mover, other = at_a_move()
    walkers, reason = ending(log + closing(table, other, "silent", (mover,)))
    assert walkers == ()
    assert "That fits the log, but no log can show how long the wait was" in reason


def test_a_staller_cannot_discredit_the_claim_by_moving_afterwards():
    table, _, mover, other = at_a_move()
    claim = closing(table, other, "silent", (mover,))
    table.sign_next()
    walkers, reason = ending(table.logs[0].data() + claim)
    assert walkers == ()
    assert "does not fit" not in reason
    assert "The match was closed before the next step" in reason


def test_calling_silent_a_player_who_owes_nothing_does_not_fit():
    table, log, mover, other = at_a_move(players=3)
    walkers, reason = ending(log + closing(table, other, "silent", (3 - mover - other,)))
    assert walkers == (other,)
    assert "the game was not waiting for them" in reason


def test_leaving_a_table_that_another_has_called_stalled_is_no_walk_out():
    table, log, mover, other = at_a_move(players=3)
    left = closing(table, other, "left")
    assert ending(log + left)[0] == (other,)
    assert ending(log + left + closing(table, 3 - mover - other, "silent", (mover,)))[0] == ()


def test_an_honest_closing_moved_into_a_cut_log_is_no_walk_out():
    table = table_at("reveal")
    walkers, reason = ending(cut(table.logs[0].data(), 25) + closing(table, 0, "left"))
    assert walkers == ()
    assert "lines may be missing" in reason


def test_going_home_is_no_walk_out_and_does_not_excuse_one():
    def is_out(match):
        return match.kind == "move" and match.deal.seeds

    tables = (MemoryTable(seed, players=3, rules=SHORT).play(until=is_out) for seed in range(9))
    table = next(table for table in tables if is_out(table.match))
    (gone,) = table.match.deal.seeds
    walkers, reason = ending(table.close(gone, "left").logs[0].data())
    assert walkers == ()
    assert f"(seat {gone + 1}) went home" in reason
    quitter = (gone + 1) % 3
    assert ending(table.close(quitter, "left").logs[0].data())[0] == (quitter,)


def test_a_cheating_bot_is_named_with_its_owner_and_only_people_walk_out():
    table = table_with_a_bot()
    sentence = out_of_turn(table.replicas[0].chain.latest[2]).sentence(table.terms)
    assert str(sentence).startswith("Bot 1 (seat 3, a bot run by Jonas in seat 2) broke the rules")
    chain = table.close(2, "left").replicas[0].chain
    assert walked_out(chain) == (1,)
    assert str(conclude(chain).reason).startswith("Jonas (seat 2) left before the end.")


def test_a_forged_line_before_a_torn_one_is_pointed_out():
    report = audit_bytes(with_a_changed_letter(cut(fair_log(), 30), 30) + b'{"type":"en')
    assert (report.verdict, report.line, report.unusable_line) == ("unfinished", 31, 30)
    assert str(report.reason).startswith("Line 30 cannot be used: its signature does not match.")


def test_no_one_changed_letter_makes_a_log_no_log():
    first = cut(fair_log(), 1)
    for at in range(0, len(first) - 1, 3):
        report = audit_bytes(first[:at] + b"#" + first[at + 1 :])
        assert str(report.reason).startswith("This is a Durnius log, but line 1, ")


def test_a_log_under_a_title_is_still_called_a_log():
    report = audit_bytes(b"Our match:\n" + fair_log())
    assert (report.verdict, report.line) == ("damaged", 1)
    assert str(report.reason).startswith("This is a Durnius log")


def test_an_audit_gives_its_progress_line_by_line():
    log = fair_log()
    progress = list(auditing(source_of(log), len(log)))
    assert len(progress) == log.count(b"\n")
    assert progress == sorted(progress)
    assert progress[0] == 0 < 0.95 < progress[-1] <= 1
