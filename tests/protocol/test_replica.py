"""A seat never contradicts itself, whatever becomes of its log."""

import pytest
from msgspec.structs import replace

from durnius_p2p.protocol.chain import Chain
from durnius_p2p.protocol.lines import Closing, signed
from durnius_p2p.protocol.replica import Replica
from durnius_p2p.rules.engine import IllegalMove
from durnius_p2p.rules.moves import PASS
from durnius_p2p.rules.options import Rules
from tests.support.memory import MemoryLog, MemoryTable, audit_bytes

pytestmark = pytest.mark.usefixtures("shared_checks")


def table_at(kind, **details):
    return MemoryTable(rules=Rules(deck=24), **details).play(until=lambda match: match.kind == kind)


def restarted(table, lines, remembered):
    chain = Chain(table.terms, MemoryLog())
    for line in lines:
        chain.add(line)
    return Replica(chain, [table.seats[line.seat] for line in remembered], table.outbox.append, remembered)


def test_an_illegal_move_is_refused_before_anything_is_signed():
    table = table_at("move")
    (seat,) = table.match.owed
    with pytest.raises(IllegalMove):
        table.replicas[seat].sign(seat, PASS)
    with pytest.raises(ValueError, match="nothing to sign"):
        table.replicas[1 - seat].sign(1 - seat, PASS)
    assert not table.outbox


def test_a_seat_with_an_old_log_signs_nothing_until_it_has_caught_up_with_itself():
    table = table_at("reveal")
    lines = table.logs[0].lines
    last = table.replicas[0].chain.latest[0]
    replica = restarted(table, lines[:4], [last])
    for line in lines[4:]:
        assert replica.duties() == []
        replica.receive(line)
    assert (replica.duties(), replica.chain.match.head) == ([0], table.match.head)


def test_a_restarted_seat_that_is_led_to_a_fork_signs_nothing_there():
    table = table_at("move")
    (leader,), lines, start = table.match.owed, list(table.logs[0].lines), table.match
    table.sign_next()
    table.sign_next()
    answer = table.replicas[0].chain.latest[1 - leader]
    replica = restarted(table, lines, [answer])
    replica.receive(table.seats[leader].entry(start, table.seats[leader].view(start).legal[-1]))
    assert (replica.chain.match.missing, replica.duties()) == ((1 - leader,), [])
    replica.close("left")
    assert table.outbox[-1].last == answer.step


def fail_once_after_writing(log):
    def append(lines):
        del log.append
        log.append(lines)
        raise OSError("the disk is full")

    log.append = append


def test_a_closing_owns_up_to_an_entry_that_the_log_failed_to_take():
    table = table_at("commit")
    fail_once_after_writing(table.logs[0])
    with pytest.raises(OSError, match="full"):
        table.replicas[0].sign(0)
    table.replicas[0].close("left")
    entry, closing = table.outbox
    assert closing.last == entry.step
    assert audit_bytes(table.logs[0].data()).verdict != "violation"


def test_a_closing_that_the_log_failed_to_take_is_not_followed_by_another():
    table = table_at("commit")
    fail_once_after_writing(table.logs[0])
    with pytest.raises(OSError, match="full"):
        table.replicas[0].close("over")
    table.replicas[0].close("left")
    assert [closing.reason for closing in table.outbox] == ["over"]
    assert table.replicas[0].closed


def test_a_line_that_the_seat_file_failed_to_take_never_reaches_the_log():
    def remember(line):
        raise OSError("the disk is full")

    table, log = MemoryTable(), MemoryLog()
    replica = Replica(Chain(table.terms, log), table.seats[:1], remember)
    with pytest.raises(OSError, match="full"):
        replica.sign(0)
    charter = table.seats[1].entry(table.match)
    replica.receive(charter)
    assert log.lines == [charter]


def test_over_in_the_middle_of_a_deal_is_signed_as_left():
    table = table_at("shuffle").close(0, "over")
    assert str(audit_bytes(table.logs[1].data()).reason).startswith("Ona (seat 1) left before the end.")


def test_an_over_with_a_false_step_does_not_make_others_seem_to_leave():
    table = table_at("shuffle")
    closing = table.seats[1].closing(table.match, 99, "over")
    table.outbox.append(signed(replace(closing, step=99), table.seats[1].signer))
    table.deliver()
    assert table.replicas[0].chain.closings[0].reason == "stopped"


@pytest.mark.parametrize("lost", [1, 2, 20])
def test_a_machine_that_crashed_between_its_seats_closings_still_ends_the_match_whole(lost):
    table = MemoryTable(rules=Rules(deck=24), deals=None).play(until=lambda match: match.kind == "reveal")
    table.replicas[1].sign(1)
    table.deliver()
    table.sign_next()
    table.close(0, "over")
    entries = [line for line in table.logs[0].lines if not isinstance(line, Closing)]
    chain = table.replicas[0].chain
    replica = restarted(table, entries[:-lost], [chain.closings[0], chain.latest[1]])
    for entry in entries[-lost:]:
        replica.react()
        replica.receive(entry)
    replica.react()
    assert replica.chain.whole


def test_a_player_who_confirms_and_leaves_does_not_escape_the_result():
    table = table_at("reveal")
    *lines, _, last_confirm = table.logs[0].lines
    stayer, leaver = table.logs[0].lines[-2].seat, last_confirm.seat
    replica = restarted(table, lines, [[line for line in lines if line.seat == stayer][-1]])
    replica.receive(last_confirm)
    replica.receive(table.seats[leaver].closing(replica.chain.match, last_confirm.step, "left"))
    replica.react()
    replica.sign(stayer)
    replica.react()
    assert (replica.chain.match.finished, replica.done) == (1, True)
