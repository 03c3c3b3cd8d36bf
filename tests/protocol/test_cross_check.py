import pytest

from durnius_p2p.protocol.audit import audit, cross_check
from durnius_p2p.rules.options import Rules
from tests.support.memory import MemoryTable, each_check_once, fair_log, source_of


@pytest.fixture(scope="module", autouse=True)
def quick_audits():
    with each_check_once():
        yield


@pytest.fixture(scope="module")
def lines():
    return fair_log().splitlines(keepends=True)


def compare(*logs):
    sources = [source_of(b"".join(lines)) for lines in logs]
    index, report = cross_check([(source, audit(source)) for source in sources])
    return index, report.verdict, report


def test_a_log_agrees_with_a_prefix_of_itself(lines):
    assert compare(lines[:20], lines, lines[:-1])[:2] == (1, "fair")
    assert compare(lines[:20], lines[:30])[:2] == (1, "unfinished")


def test_two_logs_that_each_lack_a_line_can_settle_a_deal_together(lines):
    *start, one_confirm, other_confirm = lines[:-2]
    _, _, report = compare([*start, one_confirm], [*start, other_confirm])
    assert report.results == compare(lines)[2].results != []


@pytest.mark.parametrize("order", [1, -1])
def test_a_fork_between_two_logs_blames_the_seat_that_signed_both_sides(lines, order):
    """The fork is so far back that the longer log has to be read again."""
    table = MemoryTable(rules=Rules(deck=24)).play(until=lambda match: match.kind == "move")
    (seat,) = table.match.owed
    table.replicas[seat].sign(seat, table.seats[seat].view(table.match).legal[-1])
    _, verdict, report = compare(*[lines, [table.logs[seat].data()]][::order])
    assert (verdict, report.chain.violation.blame) == ("violation", (seat,))
    assert str(report.reason).endswith("told different players different things.")
    assert report.line == len(table.logs[seat].lines)


def test_lines_planted_after_the_damage_in_one_log_blame_nobody(lines):
    """The first log stops in mid-step. The second runs far past that step, then repeats the rest of it."""
    assert compare(lines[:5], [lines[0], *lines, lines[5]])[:2] == (1, "damaged")


def test_a_file_that_is_no_log_of_this_match_is_pointed_out(lines):
    other = MemoryTable(seed=1).play(until=lambda match: match.step == 2).logs[0].data()
    assert compare([b"junk"], lines)[:2] == (0, "damaged")
    assert compare([b"junk"], [b"junk"])[:2] == (0, "damaged")
    assert compare(lines, [other])[:2] == (1, "damaged")
