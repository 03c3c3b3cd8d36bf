"""An audit's verdict in words, for someone who is no cryptographer."""

from datetime import datetime

from durnius_p2p.protocol.audit import Report
from durnius_p2p.protocol.lines import Closing, Line
from durnius_p2p.table import narration
from durnius_p2p.storage.home import PastMatch
from durnius_p2p.words import Phrase, Text, printable, say, say_count

_MAX_LISTED_DEALS = 50


def local_date(date: str) -> str:
    try:
        return f"{datetime.fromisoformat(date).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return printable(date)


def describe_match(past: PastMatch) -> Phrase:
    verdicts = {"fair": say("fair"), "violation": say("cheating proved")}
    return say(
        "{date}  {score}  ({deals}, {verdict})",
        date=local_date(past.date),
        score=printable(narration.standing(past.players, past.score), 300),
        deals=say_count("{n} deal", "{n} deals", past.deals),
        verdict=verdicts.get(past.verdict, say("unfinished")),
    )


def headline(report: Report) -> Phrase:
    if report.chain is None or report.verdict == "damaged":
        return say("Damaged: this file cannot be trusted, and it blames nobody.")
    match = report.chain.match
    fair = say_count("{n} deal fair", "{n} deals fair", match.finished)
    if report.verdict == "violation":
        return say("Violation: there is signed proof of cheating.")
    if report.verdict == "fair":
        return say_count(
            "Fair: the whole match of {n} deal checks out.",
            "Fair: the whole match of {n} deals checks out.",
            match.finished,
        )
    if not match.finished:
        return say("Unfinished: deal 1 abandoned.")
    if match.kind == "reveal":
        return say("Unfinished: {deals}, but the last deck was never opened.", deals=fair)
    if match.between_deals:
        return say("Unfinished: {deals}, and then the match broke off.", deals=fair)
    return say("Unfinished: {deals}, deal {deal} abandoned.", deals=fair, deal=match.deal.number)


def explain(report: Report) -> list[Text]:
    """What follows the headline: the cause, what it means, and what was checked."""
    meanings = {
        "fair": say("Nobody could see or stack the deck, and nothing was changed or cut off afterwards."),
        "violation": say(
            "Only that player's key could have signed this. The deals finished before it stand."
        ),
        "damaged": say("Ask another player for their copy of the log, and audit that."),
        "unfinished": say(
            "All that is here holds, and the finished deals stand. Leaving is not proof of cheating."
        ),
    }
    lines: list[Text] = [*([report.reason] if report.reason else []), meanings[report.verdict]]
    if report.chain is None:
        return lines
    match = report.chain.match
    lines.append(
        say("Players: {names}, on {date}.", names=match.terms.names, date=local_date(match.terms.date))
    )
    if match.seal:
        lines.append(say("Seal: {seal}. It is your match if that is the seal you saw.", seal=match.seal))
    checked = say_count("{n} step", "{n} steps", match.step)
    lines.append(
        say(
            "Checked in {steps}: every signature, and every shuffle, card and move among them.", steps=checked
        )
    )
    return lines


def results(report: Report) -> list[Text]:
    """Who lost each deal, and the score."""
    if report.chain is None:
        return []
    names, shown = report.chain.match.terms.names, report.results[:_MAX_LISTED_DEALS]
    lines: list[Text] = [narration.deal_result(deal, names, durnius) for deal, durnius in enumerate(shown, 1)]
    if more := len(report.results) - len(shown):
        lines.append(say_count("…and {n} more deal", "…and {n} more deals", more))
    return [*lines, narration.score_line(names, report.chain.match.score)]


def offence(report: Report) -> tuple[Text, ...]:
    """The signed lines that prove a violation."""
    if report.chain is None or report.chain.violation is None:
        return ()
    names = report.chain.match.terms.names
    where = (say("The proof is complete at line {line}.", line=report.line),) if report.line else ()
    return (*(_quote(line, names) for line in report.chain.violation.evidence), *where)


def _quote(line: Line, names: tuple[str, ...]) -> Phrase:
    if isinstance(line, Closing):
        what = f"closing {line.reason}"
    else:
        what = f"{line.body.kind} {printable(getattr(line.body, 'move', ''))}".strip()
    return say("Step {step}, signed by {name}: {what}", step=line.step, name=names[line.seat], what=what)
