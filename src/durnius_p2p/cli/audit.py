"""`audit`: one verdict for each match among the given logs."""

from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

from durnius_p2p.cli.logs import latest_log, with_progress
from durnius_p2p.cli.printer import Printer
from durnius_p2p.cli.status import Status, status_of
from durnius_p2p.protocol.audit import Report, audit, cross_check
from durnius_p2p.table import report as words
from durnius_p2p.storage.files import shown
from durnius_p2p.problems import Misuse, Unreadable
from durnius_p2p.ui.output import write_json
from durnius_p2p.words import say, say_count


class _Audited(NamedTuple):
    path: Path
    report: Report


def run(options: Namespace, out: Printer) -> Status:
    paths = options.logs or [latest_log()]
    if options.ui in ("terminal", "web") and not options.json:
        if len(paths) > 1:
            raise Misuse(say("--ui {ui} shows one log at a time.", ui=options.ui))
        from durnius_p2p.cli.viewer import view

        return view(paths[0], options, out, as_log=True)
    matches: dict[object, list[_Audited]] = {}
    for path in paths:
        report = _audit(path)
        matches.setdefault(report.chain.match.table if report.chain else path, []).append(
            _Audited(path, report)
        )
    if len(matches) > 1 and not options.json:
        out.tell(say("These files are not all logs of one match, so each match has its own verdict."), "")
    verdicts = []
    for logs in matches.values():
        joint = logs[0]
        if len(logs) > 1 and joint.report.chain:
            index, report = cross_check([(with_progress(log.path), log.report) for log in logs])
            joint = _Audited(logs[index].path, report)
        verdicts.append(joint.report.verdict)
        if options.json:
            write_json(_as_json(joint, logs))
        else:
            _tell(joint, logs, out)
    return status_of(verdicts)


def _audit(path: Path) -> Report:
    try:
        return audit(with_progress(path))
    except Unreadable as error:
        return Report("damaged", reason=error.phrase)


def _as_json(joint: _Audited, logs: list[_Audited]) -> dict[str, Any]:
    report, chain = joint.report, joint.report.chain
    return {
        "verdict": report.verdict,
        "seal": chain.match.seal if chain else None,
        "players": chain.match.terms.names if chain else [],
        "deals": chain.match.finished if chain else 0,
        "score": chain.match.score if chain else [],
        "blame": chain.violation.blame if chain and chain.violation and report.verdict == "violation" else [],
        "line": report.line,
        "reason": report.reason and str(report.reason),
        "log": str(joint.path),
        "logs": [{"log": str(log.path), "verdict": log.report.verdict} for log in logs],
    }


def _tell(joint: _Audited, logs: list[_Audited], out: Printer) -> None:
    report = joint.report
    out.tell(shown(joint.path), words.headline(report), *words.explain(report), *words.offence(report))
    if len(logs) > 1 and report.verdict in ("fair", "unfinished"):
        out.tell(
            say_count(
                "{n} log was compared, and it agrees.", "{n} logs were compared, and they agree.", len(logs)
            )
        )
    out.tell(*words.results(report), "")
