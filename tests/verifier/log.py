"""From the bytes of a log to its verdict: section 6 of the protocol."""

import re

from tests.verifier.chain import Chain
from tests.verifier.lines import MAX_DEPTH, MAX_LINE, is_acceptable, parse
from tests.verifier.match import Violation

PADDING = " \t\0\x1a\ufeff"
STRING = re.compile(r'"(?:[^"\\]|\\.?)*(?:"|$)')


def numbered_lines(data):
    """The lines that are not blank."""
    if data.startswith(b"\xfe\xff") or data[:1] == b"\0":
        encoding = "utf-16-be"
    elif data.startswith(b"\xff\xfe") or data[1:2] == b"\0":
        encoding = "utf-16-le"
    else:
        encoding = "utf-8"
    text = data.decode(encoding, "replace")
    lines = (line.strip(PADDING) for line in re.split(r"\r\n|\r|\n", text))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def is_torn(text):
    depth = deepest = 0
    for character in STRING.sub("", text):
        depth += (character in "{[") - (character in "}]")
        deepest = max(deepest, depth)
    return text.startswith("{") and depth > 0 and deepest <= MAX_DEPTH and len(text) <= MAX_LINE


def open_chain(text):
    """An empty chain for the first line's terms, or None if they are not acceptable or it does not count."""
    try:
        line = parse(text)
    except ValueError:
        return None
    terms = line.get("body", {}).get("terms")
    if not terms or not is_acceptable(terms):
        return None
    chain = Chain(terms)
    return chain if chain.counts(line) else None


def judge(chain, lines):
    """The verdict, the number of the line that settled it, and the seats to blame."""
    (number, text), *lines = lines
    try:
        begun = chain.add(parse(text))
    except Violation:
        begun = False
    if not begun:
        return "damaged", number, []
    stray = None  # The line before, if it was stray.
    for number, text in lines:
        try:
            line = parse(text, chain.match.version)
        except ValueError:
            if number == lines[-1][0] and is_torn(text):
                return "unfinished", number, []
            return "damaged", stray or number, []
        try:
            fits = chain.counts(line) and chain.add(line)
        except Violation as violation:
            return "violation", number, violation.blame
        if stray:
            break
        if not fits:
            stray = number
    if stray:
        return "damaged", stray, []
    return "fair" if chain.is_whole() else "unfinished", None, []


def audit(data):
    lines = numbered_lines(data)
    chain = open_chain(lines[0][1]) if lines else None
    if chain is None:
        line = lines[0][0] if lines else None
        return {"verdict": "damaged", "line": line, "blame": [], "deals": 0, "score": [], "seal": None}
    verdict, line, blame = judge(chain, lines)
    match = chain.match
    return {
        "verdict": verdict,
        "line": line,
        "blame": blame,
        "deals": match.results,
        "score": match.score,
        "seal": match.seal,
    }
