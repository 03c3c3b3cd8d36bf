"""Opening a log or a file of game records, to go through its deals."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from durnius_p2p import jsonlines
from durnius_p2p.jsonlines import Malformed
from durnius_p2p.protocol.audit import Report, Source, audit
from durnius_p2p.protocol.match import Match
from durnius_p2p.protocol.recording import record_of
from durnius_p2p.rules.game import Game
from durnius_p2p.rules.records import Record, replay_record
from durnius_p2p.rules.state import State
from durnius_p2p.storage.files import chunks
from durnius_p2p.words import Phrase, say


@dataclass(frozen=True, slots=True)
class PastDeal:
    record: Record
    opening: State
    """The public state before the first move."""
    names: tuple[str, ...]


def open_game(record: Record) -> Game | None:
    """The deal before its first move, if its deck is known."""
    if record.deck is None:
        return None
    return Game(
        record.deck,
        rules=record.rules,
        players=record.players,
        dealer=record.dealer,
        after_durnius=record.after_durnius,
    )


def is_log(path: Path) -> bool:
    """By its first line: a log's lines are signed, and records' are not."""
    first = next(jsonlines.split_lines(chunks(path)), None)
    try:
        return first is not None and "signature" in jsonlines.parse(first[1])
    except Malformed:
        return first is not None and '"table"' in first[1]


def deals_of_log(source: Source, found: Callable[[PastDeal], None]) -> Report:
    """Audit a log, and hand over each deal as it ends. The last may be unopened."""
    opening: State | None = None

    def watch(match: Match) -> None:
        nonlocal opening
        if match.deal.game and not match.deal.moves:
            opening = match.deal.game
        elif opening and match.between_deals and match.previous:
            found(PastDeal(record_of(match, match.previous), opening, match.terms.names))
            opening = None

    report = audit(source, watch)
    if opening and report.chain:
        match = report.chain.match
        found(PastDeal(record_of(match, match.deal), opening, match.terms.names))
    return report


def deals_of_records(path: Path) -> Iterator[PastDeal | Phrase]:
    """For each line, its deal, or why it is no record."""
    number = 0
    for number, text in jsonlines.split_lines(chunks(path)):
        try:
            record = replay_record(jsonlines.parse(text))
        except Malformed as error:
            yield say("Line {line} is not a game record: {why}", line=number, why=error.phrase)
        else:
            game = open_game(record)
            assert game is not None
            yield PastDeal(record, game.view(0).state, tuple(f"#{seat}" for seat in range(record.players)))
    if not number:
        yield say("The file is empty. Give a log, or a file of game records.")
