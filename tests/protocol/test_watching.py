"""A replica with no seats."""

import pytest

from durnius_p2p.protocol.chain import Chain
from durnius_p2p.protocol.replica import Replica
from tests.support.memory import MemoryLog, MemoryTable, audit_bytes
from tests.support.tables import SHORT, gossip, with_one_released

pytestmark = pytest.mark.usefixtures("shared_checks")


def watcher_of(table):
    log = MemoryLog()
    return Replica(Chain(table.terms, log), [], lambda line: pytest.fail("a watcher signed")), log


def test_a_late_watcher_catches_up_from_the_start_and_is_done_only_when_the_match_is():
    table, seat = with_one_released()
    (watcher, log), player = watcher_of(table), table.replicas[seat - 1]
    assert not watcher.done
    table.close(seat, "left")
    gossip(player, watcher)
    assert (watcher.chain.match.head, watcher.chain.gone_home) == (player.chain.match.head, {seat})
    assert (watcher.duties(), watcher.may_go_home, watcher.done) == ([], False, False)
    seen = len(log.lines)
    *rest, last = table.play().logs[seat - 1].lines[seen:]
    for line in rest:
        watcher.receive(line)
        watcher.react()
        assert not watcher.done
    watcher.receive(last)
    assert (watcher.done, audit_bytes(log.data()).verdict) == (True, "fair")


def test_a_watcher_is_done_when_a_player_walks_out():
    table = MemoryTable(rules=SHORT).play(until=lambda match: match.kind == "shuffle")
    table.replicas[0].close("left")
    watcher, log = watcher_of(table)
    watcher.receive(table.outbox[0])
    assert (log.lines, watcher.done) == ([], False)
    gossip(table.replicas[0], watcher)
    assert (watcher.done, audit_bytes(log.data()).verdict) == (True, "unfinished")


def test_a_watcher_who_was_told_another_story_brings_it_to_light():
    table = MemoryTable(rules=SHORT).play(until=lambda match: match.kind == "move")
    (liar,), (watcher, _) = table.match.owed, watcher_of(table)
    gossip(table.replicas[liar], watcher)
    watcher.receive(table.seats[liar].entry(table.match, table.seats[liar].view(table.match).legal[-1]))
    table.play(until=lambda match: match.opening_deck)
    gossip(table.replicas[1 - liar], watcher)
    assert watcher.chain.violation.blame == table.replicas[1 - liar].chain.violation.blame == (liar,)
    assert watcher.done


def test_a_watcher_is_done_when_the_players_give_up_waiting_for_a_reveal():
    table = MemoryTable(rules=SHORT).play(until=lambda match: match.opening_deck and match.entries)
    table.replicas[0].close("silent", (1,))
    watcher, _ = watcher_of(table)
    gossip(table.replicas[0], watcher)
    assert watcher.done
