"""The player's side of an evening: their commands in, and the page, dialogs and news out."""

from durnius_p2p.protocol.audit import Report
from durnius_p2p.protocol.terms import table_of
from durnius_p2p.rules.options import ImpossibleRules
from durnius_p2p.table import lobby_page, narration, rulebook, seating
from durnius_p2p.table.evening import Evening
from durnius_p2p.storage.files import shown
from durnius_p2p.table.match_page import LEAVE, OPTIONS, RULES, match_actions, match_board, still_serving
from durnius_p2p.problems import Misuse
from durnius_p2p.table.report import headline
from durnius_p2p.screens.scene import Action, Board, Dialog, Notice
from durnius_p2p.table.sitting import RESULT_SECONDS, Sitting
from durnius_p2p.table.stage import CLOSE, QUIT
from durnius_p2p.words import Text, say


class Controls:
    def __init__(self, evening: Evening) -> None:
        self._evening, self._stage = evening, evening.stage
        self.reports: dict[bytes, Report] = {}
        """The latest verdict on each match."""
        self.hold_until = 0.0
        """The last page stays until then, when the program ends with its match."""
        self._last_match: tuple[Board, Sitting] | None = None
        self._names: dict[bytes, str] = {}
        self._unreachable: set[bytes] = set()
        self._host = evening.roster.plan.host
        self._quitting = self._ended_it = False

    @property
    def _playing(self) -> Sitting | None:
        sitting = self._evening.sitting
        return sitting if sitting and sitting.begun else None

    # Commands.

    def handle(self, word: str, rest: str) -> None:
        evening, stage, sitting = self._evening, self._stage, self._playing
        if word == "quit":
            self._quit(rest)
        elif word == "rules":
            stage.dialog = self._rules()
        elif word == "options":
            stage.dialog = self._options()
        elif word == "auto-pass" and rest in ("on", "off"):
            stage.home.remember(auto_pass=rest == "on")
        elif word == "wait" and evening.sitting:
            evening.sitting.keep_waiting()
        elif word == "give-up" and evening.sitting and evening.sitting.out_of_patience:
            evening.sitting.give_up(evening.sitting.out_of_patience)
        elif sitting:
            self._handle_in_match(sitting, word, rest)
        else:
            try:
                if not self._handle_in_lobby(word, rest):
                    stage.puzzled(word)
            except (Misuse, ImpossibleRules) as error:
                stage.tell(Notice(error.phrase, "bad"))

    def _quit(self, how: str) -> None:
        sitting = self._playing
        if sitting and how == "later":
            sitting.last_deal = True
            self._stage.tell(Notice(say("You will leave when this deal ends.")))
        elif sitting and how not in ("now", "eof") and not sitting.match.between_deals:
            actions = (
                Action("quit later", say("Leave when this deal ends"), "e", primary=True),
                Action("quit now", say("Leave now"), "y"),
                Action("close", say("Stay"), "n"),
            )
            warning = say(
                "If you leave now, this deal ends for everyone with no result, even if you are out."
            )
            self._stage.dialog = Dialog(say("Leave the table?"), (warning,), actions)
        else:
            self._quitting, self.hold_until = True, 0
            self._evening.leave()

    def _handle_in_match(self, sitting: Sitting, word: str, rest: str) -> None:
        match = sitting.match
        if word == "again" and match.between_deals:
            sitting.wants_next_deal = True
        elif word == "lobby" and match.between_deals and match.terms.deals is None:
            self._ended_it = True
            sitting.leave()
        elif word == "last" and (bout := sitting.last_bout):
            name = match.terms.names[bout.defender]
            outcome = (
                say("Taken by {name}.", name=name) if bout.taking else say("Beaten off by {name}.", name=name)
            )
            self._stage.dialog = Dialog(say("Last bout"), (outcome,), (CLOSE,), bout.table)
        else:
            sitting.turns.handle(word, rest)

    def _handle_in_lobby(self, word: str, rest: str) -> bool:
        evening, offer = self._evening, self._evening.offer()
        if word == "accept" and offer and rest in ("", table_of(offer).hex()):
            evening.accept()
        elif word == "decline" and offer:
            evening.decline()
        elif not evening.roster.hosting or evening.leaving:
            return False
        elif word == "start" and not evening.roster.plan.proposal:
            evening.hosting.propose()
            evening.accept()
        elif word == "bots":
            self._stage.dialog = lobby_page.bots_dialog()
        elif word == "pairs" and len(evening.roster.plan.places) == 4:
            self._stage.dialog = lobby_page.pairs_dialog(evening)
        else:
            return evening.hosting.handle(word, rest)
        return True

    # Dialogs.

    def _rules(self) -> Dialog:
        evening = self._evening
        terms = evening.sitting.match.terms if evening.sitting else evening.offer() or evening.roster.plan
        lines: tuple[Text, ...] = rulebook.how_to_play(terms.rules, terms.deals)
        if evening.sitting and (seal := evening.sitting.match.seal):
            lines += (narration.seal_line(seal),)
        return Dialog(RULES.label, lines, (CLOSE,))

    def _options(self) -> Dialog:
        if self._stage.home.settings.auto_pass:
            line = say("When you have nothing to throw in, the program passes for you.")
            switch = Action("auto-pass off", say("I will pass myself"), "a")
        else:
            line = say("You pass yourself, even with nothing to throw in.")
            switch = Action("auto-pass on", say("Pass for me"), "a")
        return Dialog(OPTIONS.label, (line,), (switch, *self._stage.language_choices(), CLOSE))

    def _patience(self) -> Dialog | None:
        sitting = self._evening.sitting
        if not (sitting and sitting.out_of_patience):
            return None
        names = tuple(sitting.match.terms.names[seat] for seat in sitting.out_of_patience)
        line = say(
            "Nothing has come from {name} for a while. After a crash, durnius-p2p resume brings them back.",
            name=names,
        )
        actions = (
            Action("give-up", say("End the match"), "e"),
            Action("wait", say("Keep waiting"), "w", primary=True),
        )
        return Dialog(say("Go on waiting?"), (line,), actions)

    # Showing.

    def show(self) -> None:
        evening, stage, sitting = self._evening, self._stage, self._playing
        self._tell_news()
        while evening.finished:
            self._sum_up(*evening.finished.pop(0))
        if not stage.desk.wants_scenes:
            return
        patience = self._patience()
        if sitting:
            board = match_board(sitting)
            alert = board.my_turn or sitting.asks_next_deal or patience is not None
            stage.show(board, match_actions(sitting), alert, patience)
        elif evening.leaving and self._last_match:
            board, ended = self._last_match
            stage.show(board if evening.is_over else still_serving(board, ended), (QUIT,))
        else:
            actions = (LEAVE,) if evening.leaving else lobby_page.lobby_actions(evening)
            stage.show(lobby_page.lobby(evening), actions, evening.offer() is not None, patience)

    def _sum_up(self, sitting: Sitting, report: Report) -> None:
        stage, match = self._stage, sitting.match
        lines: list[Text] = [headline(report), *([report.reason] if report.reason else [])]
        lines += [
            narration.score_line(match.terms.names, match.score),
            say("Log: {path}", path=shown(sitting.log.path)),
        ]
        self.reports[match.table] = report
        stage.farewell = lines
        stage.dialog = None
        if self._evening.leaving:
            self._last_match = match_board(sitting), sitting
            if self._evening.manner.paced and not self._quitting and not sitting.last_deal:
                self.hold_until = stage.now() + RESULT_SECONDS
        if report.verdict == "violation" or not (self._ended_it or self._evening.leaving):
            stage.dialog = Dialog(
                say("The match is over."), tuple(lines), (CLOSE,), alarm=report.verdict == "violation"
            )
        else:
            stage.flash(Notice(report.reason or lines[0], "good" if report.verdict == "fair" else "bad"))
        self._ended_it = False

    def _tell_news(self) -> None:
        roster, tell = self._evening.roster, self._stage.tell
        here = [
            m for m in roster.plan.members if m != roster.me and roster.presence(m) and not roster.has_left(m)
        ]
        if self._evening.leaving:
            return
        if self._names.keys() != set(here):
            by_place = {place.who: name for place, name in seating.names(roster).items()}
            names = {machine: by_place[machine.hex()] for machine in here}
            newer = (
                roster.plan.members[roster.plan.members.index(roster.me) :]
                if roster.me in roster.plan.members
                else ()
            )
            for machine in names.keys() - self._names.keys():
                if machine in newer:
                    tell(Notice(say("{name} is here.", name=names[machine])))
            for machine in self._names.keys() - names.keys():
                tell(Notice(say("{name} has left the table.", name=self._names[machine])))
            self._names = names
        unreachable = {machine for machine in here if roster.unreachable(machine)}
        for machine in unreachable - self._unreachable:
            tell(Notice(say("{name} is unreachable.", name=self._names[machine]), "bad"))
        for machine in (self._unreachable - unreachable).intersection(here):
            tell(Notice(say("{name} is back.", name=self._names[machine]), "good"))
        self._unreachable = unreachable
        if roster.plan.host != self._host and not self._playing:
            self._host = roster.plan.host
            name = roster.name(self._host)
            tell(
                Notice(
                    say("You are the host now.")
                    if roster.hosting
                    else say("{name} is the host now.", name=name)
                )
            )
