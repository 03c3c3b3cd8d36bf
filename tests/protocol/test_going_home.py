"""A player who is out is not needed again in that deal."""

import pytest
from msgspec.structs import replace

from durnius_p2p.protocol.lines import Closing, Entry, signed, write_line
from tests.support.memory import MemoryTable, audit_bytes
from tests.support.tables import SHORT, conceding_once_taken, with_one_released

pytestmark = pytest.mark.usefixtures("shared_checks")


def reasons(table, seat):
    return sorted(closing.reason for closing in table.replicas[seat].chain.closings.values())


def test_a_seat_that_is_out_reveals_at_once_and_owes_nothing_until_the_next_commit():
    table, seat = with_one_released()
    revealed = table.replicas[seat].chain.latest[seat]
    assert (revealed.body.kind, table.match.deal.game.out, table.match.opening_deck) == (
        "reveal",
        {seat},
        False,
    )
    assert [replica.may_go_home for replica in table.replicas] == [other == seat for other in range(3)]
    table.play(until=lambda match: match.between_deals)
    assert table.replicas[0].chain.latest[seat] == revealed
    assert sorted(table.match.previous.open_deck) == sorted(SHORT.cards)
    assert (table.match.released, table.replicas[seat].duties()) == (set(), [seat])


def test_in_version_1_a_seat_that_is_out_goes_on_confirming():
    table = MemoryTable(players=3, rules=SHORT, version=1)
    match = table.play(
        until=lambda match: match.kind == "confirm" and match.deal.game and match.deal.game.out
    ).match
    assert (match.owed, match.deal.seeds) == ((0, 1, 2), {})
    assert not any(replica.may_go_home for replica in table.replicas)


@pytest.mark.parametrize(
    ("deals", "verdict", "answers"),
    [(None, "fair", ["over"] * 2), (1, "fair", []), (2, "unfinished", ["stopped"] * 2)],
)
def test_going_home_stops_nobody_until_the_deal_is_opened(deals, verdict, answers):
    table, seat = with_one_released(deals)
    table.close(seat, "left")
    assert [replica.done for replica in table.replicas] == [other == seat for other in range(3)]
    assert (table.replicas[seat - 1].chain.gone_home, table.replicas[seat].may_go_home) == ({seat}, False)
    report = audit_bytes(table.play().logs[seat - 1].data())
    assert (report.verdict, len(report.results), reasons(table, seat - 1)) == (verdict, 1, ["left", *answers])
    assert all(replica.done for replica in table.replicas)


def test_a_closing_that_overtakes_its_reveal_stops_nobody():
    table = MemoryTable(players=3, rules=SHORT, deals=None).play(until=lambda match: match.kind == "reveal")
    (seat,) = table.match.owed
    table.replicas[seat].sign(seat)
    table.replicas[seat].close("left")
    reveal, closing = table.outbox
    table.outbox[:] = closing, reveal
    table.deliver()
    assert audit_bytes(table.play().logs[seat - 1].data()).verdict == "fair"


def test_a_seat_that_leaves_while_still_in_stops_the_deal_though_another_has_gone_home():
    table, seat = with_one_released()
    table.close(seat, "left").close(seat - 1, "left")
    assert (reasons(table, seat - 2), table.match.finished) == (["left", "left", "stopped"], 0)


@pytest.mark.parametrize(("version", "verdict"), [(1, "unfinished"), (2, "fair")])
def test_leaving_after_the_final_reveal_is_going_home_from_version_2_on(version, verdict):
    table = MemoryTable(rules=SHORT, deals=None, version=version)
    table.play(until=lambda match: match.opening_deck and match.entries).close(0, "left").play()
    assert audit_bytes(table.logs[1].data()).verdict == verdict


def test_a_loser_cannot_cut_deals_off_a_log_by_saying_afterwards_that_they_went_home():
    table = MemoryTable(rules=SHORT, deals=None, choose=conceding_once_taken)
    table.play(until=lambda match: match.deal.number == 2)
    first_deal, closing = (
        table.logs[0].data(),
        table.seats[0].closing(table.match, table.match.step - 1, "left"),
    )
    report = audit_bytes(first_deal + write_line(closing))
    assert (report.verdict, report.chain.gone_home) == ("unfinished", {0})


def test_everyones_word_does_not_make_a_fixed_match_whole_that_one_went_home_from():
    table, seat = with_one_released(deals=2)
    table.close(seat, "left").play()
    lines = [
        signed(replace(line, reason="over"), table.seats[line.seat].signer)
        if isinstance(line, Closing) and line.seat != seat
        else line
        for line in table.logs[seat - 1].lines
    ]
    assert audit_bytes(b"".join(map(write_line, lines))).verdict == "unfinished"


def test_a_seat_that_has_committed_again_has_not_gone_home():
    table, seat = with_one_released()
    table.play(until=lambda match: match.between_deals).replicas[seat].sign(seat)
    table.close(seat, "left")
    assert (table.replicas[0].chain.gone_home, reasons(table, 0)) == (set(), ["left", "stopped", "stopped"])


def test_a_player_who_slept_through_the_rest_of_the_deal_catches_up_to_a_fair_log():
    table, seat = with_one_released(deals=1)
    sleeper, awake = table.replicas[seat], table.logs[seat - 1]
    sleeper.receive = lambda line: None
    table.play()
    assert not sleeper.done
    del sleeper.receive
    for line in awake.lines:
        sleeper.receive(line)
    assert all(isinstance(line, Entry) for line in awake.lines)
    assert (sleeper.done, audit_bytes(table.logs[seat].data()).verdict) == (True, "fair")


def test_a_closing_signed_ahead_of_its_reveal_cannot_make_the_others_seem_to_stop_for_no_reason():
    early = (
        MemoryTable(players=3, rules=SHORT, deals=None).play(until=lambda match: match.kind == "reveal").match
    )
    (seat,) = early.owed
    table = MemoryTable(players=3, rules=SHORT, deals=None).play(
        until=lambda match: match.step == early.step - 1
    )
    for other in {0, 1, 2} - {seat}:
        table.replicas[other].sign(other)
    table.deliver()
    closing = table.seats[seat].closing(table.match, early.step, "left")
    table.outbox += [closing, table.seats[seat].entry(table.match), table.seats[seat].entry(early)]
    table.deliver()
    assert audit_bytes(table.play().logs[seat - 1].data()).verdict == "fair"


@pytest.mark.parametrize("steps_ahead", [0, 2, 10**9])
def test_a_left_that_cannot_be_going_home_stops_the_match_at_once(steps_ahead):
    table = MemoryTable(rules=SHORT).play(until=lambda match: match.kind == "move")
    (seat,), last = table.match.owed, table.match.step + steps_ahead
    table.outbox.append(table.seats[seat].closing(replace(table.match, step=last), last, "left"))
    table.deliver()
    assert reasons(table, 1 - seat) == ["left", "stopped"]


def test_a_sleeper_who_hears_first_of_another_going_home_does_not_stop():
    table, seat = with_one_released()
    sleeper = table.replicas[seat]
    sleeper.receive = lambda line: None
    table.play(until=lambda match: table.replicas[seat - 1].chain.match.between_deals)
    table.replicas[seat - 1].close("left")
    del sleeper.receive
    for line in (table.outbox[-1], *table.logs[seat - 1].lines):
        sleeper.receive(line)
        sleeper.react()
    assert reasons(table, seat) == ["left", "over"]


def test_a_player_who_is_out_and_loses_patience_only_goes_home():
    table, seat = with_one_released()
    table.replicas[seat].close("silent", table.match.missing)
    table.deliver()
    assert audit_bytes(table.play().logs[seat - 1].data()).verdict == "fair"
