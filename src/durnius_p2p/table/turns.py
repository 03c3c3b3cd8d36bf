"""Where this machine's moves come from: the player, what they asked for ahead of their turn, or a bot.

Whatever is done without the player waits for one random delay, counted from the table's last change. So the
delays of several players run side by side, and a pass with nothing to throw looks like any other.
"""

import time
from collections.abc import Callable
from random import Random, SystemRandom

import trio

from durnius_p2p.bots import levels
from durnius_p2p.net.messages import Level
from durnius_p2p.protocol.match import Match
from durnius_p2p.protocol.replica import Replica
from durnius_p2p.rules.cards import Card, read_cards
from durnius_p2p.rules.engine import IllegalMove, throwers
from durnius_p2p.rules.moves import PASS, Move, UnreadableMove
from durnius_p2p.rules.view import View
from durnius_p2p.table import events, narration, typed
from durnius_p2p.problems import Misuse
from durnius_p2p.screens.scene import Notice
from durnius_p2p.table.stage import Manner, Stage
from durnius_p2p.words import Phrase, say

_DELAY_SECONDS = (0.7, 1.7)


class Turns:
    def __init__(
        self,
        stage: Stage,
        manner: Manner,
        nursery: trio.Nursery,
        replica: Replica,
        me: int,
        bots: dict[int, Level],
    ) -> None:
        self.changed_at = stage.now()
        """When a card was last laid, taken or cleared."""
        self.queued: Card | None = None
        self.done_for_bout = False
        self.hint: Move | None = None
        self._stage, self._manner, self._nursery, self._replica, self._me = (
            stage,
            manner,
            nursery,
            replica,
            me,
        )
        self._bots = bots | ({me: manner.autoplay} if manner.autoplay else {})
        self._delay = 0.0
        self._announced = self._thinking = self._hinting = False
        self._thought: Move | None = None

    @property
    def _match(self) -> Match:
        return self._replica.chain.match

    def view(self) -> View | None:
        return self._replica.seats[self._me].view(self._match) if self._match.deal.game else None

    def on_step(self, before: Match, after: Match) -> None:
        self._announced = self._thinking = self._hinting = False
        self.hint = self._thought = None
        was, now = before.deal.game, after.deal.game
        if not (was and now) or (was.table, was.taking) != (now.table, now.taking) or not now.table:
            self.changed_at, self._delay = self._stage.now(), SystemRandom().uniform(*_DELAY_SECONDS)
        if not (now and now.table):
            self.queued, self.done_for_bout = None, False

    def is_mine(self) -> bool:
        """The player may move now."""
        return (
            self._match.kind == "move" and self._me in self._replica.duties() and self._me not in self._bots
        )

    def wants_player(self) -> bool:
        """The player may move now, and nothing will do it for them."""
        return self.is_mine() and self._prepared() is None

    def can_prepare(self) -> bool:
        """The player may yet be asked to throw in to this bout."""
        game = self._match.deal.game
        playing = self._match.kind == "move" and self._me not in self._bots
        return bool(playing and game and game.table and game.count(self._me) and self._me in throwers(game))

    def next_move(self, seat: int) -> Move | None:
        """For one of our seats whose turn it is: its move, once there is one and its time has come."""
        if seat in self._bots:
            if not self._thinking:
                self._thinking = True
                self._think(seat, self._bots[seat], self._have_thought)
            move = self._thought
        elif (move := self._prepared()) is None:
            self._announce()
        return move if not self._manner.paced or self._stage.now() >= self.changed_at + self._delay else None

    def _prepared(self) -> Move | None:
        legal = self._replica.seats[self._me].view(self._match).legal
        if PASS not in legal:
            return None
        if self.queued and (throw := Move("attack", (self.queued,))) in legal:
            return throw
        helps = self._manner.asks and self._stage.home.settings.auto_pass
        return PASS if self.done_for_bout or (helps and legal == (PASS,)) else None

    def _announce(self) -> None:
        if not self._announced and (view := self.view()):
            self._announced = True
            self._stage.desk.emit(events.Turn(self._match.deal.number, view))

    def _think(self, seat: int, level: Level, deliver: Callable[[Move], None]) -> None:
        step, view = self._match.step, self._replica.seats[seat].view(self._match)
        deadline = time.monotonic() + levels.THINKING_SECONDS

        def choose() -> Move:
            return levels.choose(level, view, Random(), lambda: time.monotonic() > deadline)

        async def search() -> None:
            move = await trio.to_thread.run_sync(choose, abandon_on_cancel=True)
            if self._match.step == step:
                deliver(move)
                self._stage.wake()

        if level == "hard":  # It searches, so it must not hold up the screen and the links.
            self._nursery.start_soon(search)
        else:
            deliver(choose())

    def _have_thought(self, move: Move) -> None:
        self._thought = move

    def _have_hint(self, move: Move) -> None:
        self.hint = move
        self._stage.tell(Notice(say("Hint: {move}.", move=narration.order(move))))

    def handle(self, word: str, rest: str) -> None:
        """Any command that the table did not take is meant as a move."""
        view = self.view()
        try:
            if word == "done" and self.can_prepare():
                self.done_for_bout, self.queued = not self.done_for_bout, None
            elif word == "queue" and self.can_prepare() and view:
                self._queue(read_cards(rest), view)
            elif not (view and self.is_mine()):
                raise Misuse(say("It is not your turn."))
            elif word == "hint":
                if not self._hinting or self.hint:
                    self._hinting = True
                    self._think(self._me, "hard", self._have_hint)
            else:
                text = rest if word == "card" else f"{word} {rest}"
                self._replica.sign(
                    self._me, Move.parse(rest) if word == "move" else typed.interpret(text, view)
                )
        except IllegalMove as error:
            self._reject(say("Not allowed: {reason}.", reason=error.phrase))
        except (UnreadableMove, Misuse) as error:
            self._reject(error.phrase)

    def _queue(self, cards: tuple[Card, ...] | None, view: View) -> None:
        if not cards or cards[0] not in throwable(view):
            raise Misuse(say("Only a card of a rank on the table can be thrown in."))
        self.queued, self.done_for_bout = None if self.queued == cards[0] else cards[0], False

    def _reject(self, reason: Phrase) -> None:
        self._stage.flash(Notice(reason, "bad"))
        self._stage.desk.emit(events.Rejected(reason))
        self._announced = False


def throwable(view: View) -> list[Card]:
    ranks = {card[0] for card in view.state.on_table}
    return [card for card in view.hand if card[0] in ranks]
