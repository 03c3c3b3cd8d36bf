"""One match as this machine plays it: doing its seats' duties at a human pace, waiting for others, ending.

The replica knows what may be signed. This adds *when*: the pauses, the player's say over the next deal, and
how long to wait for a peer before giving up.
"""

from collections.abc import Callable

import trio

from durnius_p2p.net.mesh import BEAT_SECONDS
from durnius_p2p.protocol.audit import Report, Verdict, conclude
from durnius_p2p.protocol.lines import Closing
from durnius_p2p.protocol.match import Match
from durnius_p2p.rules.state import State
from durnius_p2p.table import events
from durnius_p2p.storage.home import PastMatch
from durnius_p2p.table.roster import LEAST_PATIENCE_SECONDS, Roster
from durnius_p2p.table.seatfile import Whereabouts
from durnius_p2p.table.stage import Manner, Stage
from durnius_p2p.table.storage import Storage
from durnius_p2p.table.turns import Turns

RESULT_SECONDS = 4.0
_BOUT_SECONDS = 1.3
_PROOFS_SECONDS = 0.8
_PARTING_SECONDS = 2.0
"""How long a player who leaves still helps to confirm a bout or open a deck."""


class Sitting:
    def __init__(
        self,
        stage: Stage,
        manner: Manner,
        nursery: trio.Nursery,
        roster: Roster,
        storage: Storage,
        whereabouts: Callable[[], Whereabouts],
    ) -> None:
        self._stage, self._manner, self._roster = stage, manner, roster
        self._seat_file, self.log, self.chain = storage
        saved = self._seat_file.saved
        self.me = saved.seats[0].number
        self.replica = self._seat_file.replica(self.chain, whereabouts)
        self.replica.on_step = self._on_step
        bots = {seat.number: seat.level for seat in saved.seats if seat.level}
        self.turns = Turns(stage, manner, nursery, self.replica, self.me, bots)
        self.machines = {holder.machine for holder in saved.terms.seats} - {roster.me}
        self.tally_before = saved.whereabouts.tally
        self.last_bout: State | None = None
        self.wants_next_deal = False
        self.last_deal = False
        """The player leaves when this deal ends."""
        self.out_of_patience: tuple[int, ...] = ()
        """The seats about which the player is being asked."""
        self.report: Report | None = None
        """What the player has been told of the end."""
        self._reported_at = 0.0
        self._fell_through = False
        self._parting_at: float | None = None
        self._step_began = self._patient_since = stage.now()
        self._announce(None, self.match)

    @property
    def match(self) -> Match:
        return self.chain.match

    @property
    def begun(self) -> bool:
        """It is a match, and no longer just a proposal. The seat file knows that even if the log is lost."""
        last = self._seat_file.saved.last
        signed = any(line.last if isinstance(line, Closing) else line.step for line in last)
        return not self._fell_through and bool(self.match.step or self.chain.violation or signed)

    @property
    def asks_next_deal(self) -> bool:
        match = self.match
        open_ended = match.kind == "commit" and match.deal.number > 1 and match.terms.deals is None
        undecided = not (self.wants_next_deal or self.last_deal or self._parting_at)
        return self._manner.asks and open_ended and undecided and self.me in self.replica.duties()

    def is_unreachable(self, seat: int) -> bool:
        return self._roster.unreachable(self.match.terms.seats[seat].machine)

    def advance(self) -> bool:
        """Do the next thing that is due. True if something was signed, and more may be due at once."""
        now, match, replica = self._stage.now(), self.match, self.replica
        replica.react()
        if not (replica.closed or self.chain.whole) and self._time_to_go(now):
            replica.close("over" if match.terms.deals is None and self.begun else "left")
        for seat in replica.duties():
            if match.kind == "move":
                if move := self.turns.next_move(seat):
                    replica.sign(seat, move)
                    return True
            elif self._parting_at or not (self.asks_next_deal or now < self._pause_until()):
                replica.sign(seat)
                return True
        replica.work_ahead()
        self._lose_patience(now)
        return False

    def _time_to_go(self, now: float) -> bool:
        if self._parting_at:
            return self.match.kind not in ("confirm", "reveal") or now > self._parting_at
        if self._is_behind() and not self.machines:
            return True  # In practice, nobody has the lines that the log has lost.
        return self.last_deal and self.match.between_deals and now >= self._pause_until()

    def _pause_until(self) -> float:
        match = self.match
        if self._manner.paced and match.kind == "confirm":
            return (
                self.turns.changed_at + _BOUT_SECONDS
                if match.deal.game
                else self._step_began + _PROOFS_SECONDS
            )
        if (
            self._manner.paced
            and match.kind == "commit"
            and match.deal.number > 1
            and not self.wants_next_deal
        ):
            return self._step_began + RESULT_SECONDS
        return 0

    def leave(self) -> None:
        self._parting_at = self._parting_at or self._stage.now() + _PARTING_SECONDS

    # Patience.

    def is_choosing(self) -> bool:
        """This step waits on people and not on machines."""
        match = self.match
        asked = match.kind == "commit" and match.deal.number > 1 and match.terms.deals is None
        return asked or match.kind in ("charter", "move")

    def is_slow(self) -> bool:
        return self._stage.now() - self._step_began > (
            RESULT_SECONDS + 1 if self.match.between_deals else 2.5
        )

    def _lose_patience(self, now: float) -> None:
        patience = LEAST_PATIENCE_SECONDS
        if not self.begun or any(map(self._is_needed_by, self.machines)):  # Else it has ended without us.
            patience = max(patience, self._manner.patience_seconds)
        if self.replica.duties() and not self.is_choosing():
            self._patient_since = now
        overdue = tuple(seat for seat in self.awaited() if now - self._last_excuse(seat) > patience)
        if overdue and (self._manner.autoplay or not self._manner.asks):
            self.give_up(overdue)
        else:
            self.out_of_patience = overdue

    def awaited(self) -> tuple[int, ...]:
        """The other machines' seats for which we are waiting."""
        others = [seat for seat in range(self.match.players) if seat not in self.replica.seats]
        if self.replica.closed:
            return tuple(seat for seat in others if seat not in self.chain.closings)
        if self._is_behind():
            return tuple(others)  # Any of them could send the rest.
        return tuple(seat for seat in self.match.missing if seat in others)

    def _is_behind(self) -> bool:
        """Only our own seats owe this step, and they may not sign it: our log is behind our seat file."""
        missing = set(self.match.missing)
        return bool(missing) and missing <= set(self.replica.seats) and not self.replica.duties()

    def _last_excuse(self, seat: int) -> float:
        """When the seat was last known to be thinking about this very step. A relay cannot fake that."""
        match = self.match
        heard = self._roster.heard.get(match.terms.seats[seat].machine)
        if heard and self.is_choosing() and not self.replica.closed and seat in match.missing:
            at_step = (heard.presence.table, heard.presence.step) == (match.table, match.step)
            if at_step if self.begun else heard.presence.table != match.table:
                return max(heard.at, self._patient_since)
        return self._patient_since

    def keep_waiting(self) -> None:
        self._patient_since, self.out_of_patience = self._stage.now(), ()

    def give_up(self, silent: tuple[int, ...]) -> None:
        self.replica.close("silent", silent)
        self._parting_at = self._stage.now() - _PARTING_SECONDS

    # Telling.

    def _on_step(self, before: Match, after: Match) -> None:
        self._step_began = self._stage.now()
        self.keep_waiting()
        self.turns.on_step(before, after)
        emit, deal = self._stage.desk.emit, after.deal
        if before.kind == "move":
            emit(events.Moved(*deal.moves[-1]))
        elif before.kind == "confirm":
            self.last_bout = before.deal.game
        elif before.kind == "commit":
            self.wants_next_deal = False
        elif before.kind == "reveal":
            emit(events.Verified(before.deal.number))
        if after.finished > before.finished and deal.game and deal.game.durnius is not None:
            emit(events.DealEnded(deal.number, deal.game.durnius))
            self._note("unfinished")
        self._announce(before, after)

    def _announce(self, before: Match | None, after: Match) -> None:
        if after.seal and not (before and before.seal):
            self._stage.desk.emit(events.Seated(self.me, after.terms.names, after.seal))
            self._note("unfinished")
        if not (before and before.deal.game) and after.kind != "reveal" and (view := self.turns.view()):
            self._stage.desk.emit(events.Dealt(after.deal.number, view))

    def _note(self, verdict: Verdict) -> None:
        match = self.match
        past = PastMatch(
            match.terms.date, match.terms.names, match.score, match.finished, verdict, str(self.log.path)
        )
        self._stage.home.note_match(self._seat_file.path.stem, past)

    # Ending.

    @property
    def is_done(self) -> bool:
        """One who leaves does not wait long for the others to answer `over`."""
        hurried = self._parting_at is not None and self._stage.now() > self._parting_at + 1
        return self.replica.done or (self.replica.closed and hurried)

    def finish(self) -> Report | None:
        """None if it never became a match."""
        if not self.begun:
            self._fell_through = True
            self.log.discard()
            self._seat_file.delete()
            return None
        self.report = report = conclude(self.chain)
        self._reported_at = self._stage.now()
        self._note(report.verdict)
        self._stage.desk.emit(events.Ended(str(self.log.path), report.verdict, report.reason))
        return report

    def revise(self) -> Report | None:
        """The new verdict, if lines that came after the end have changed it: evidence, or the last `over`."""
        return self.finish() if self.report and conclude(self.chain).verdict != self.report.verdict else None

    def is_acknowledged(self) -> bool:
        """Nobody needs us any more, as a source or as a path."""
        if self.chain.violation and self._stage.now() < self._reported_at + BEAT_SECONDS:
            return False  # Those who were done before us must get the evidence too.
        return not self.still_served()

    def still_served(self) -> tuple[int, ...]:
        """The seats whose machines have not said that they are done with the match."""
        seats = self.match.terms.seats
        excused = {holder.machine for seat, holder in enumerate(seats) if self._is_given_up(seat)}
        machines = set(filter(self._is_needed_by, self.machines - excused))
        return tuple(seat for seat, holder in enumerate(seats) if holder.machine in machines)

    def _is_given_up(self, seat: int) -> bool:
        """A proven cheat, or called silent. Another's word for that counts only while we too hear nothing."""
        if self.chain.violation and seat in self.chain.violation.blame:
            return True
        callers = [closing.seat for closing in self.chain.closings.values() if seat in closing.silent]
        return self.me in callers or (bool(callers) and self.is_unreachable(seat))

    def _is_needed_by(self, machine: bytes) -> bool:
        presence = self._roster.presence(machine)
        if presence is None:
            return self.begun
        if self.begun:
            return not (presence.left or self.match.table in presence.done)
        return presence.table == self.match.table

    def release(self, *, ended: bool) -> None:
        """Close the files. The secrets stay only if the match can be resumed."""
        self.log.close()
        if ended and self.begun:
            self._seat_file.delete()
        self._seat_file.close()
