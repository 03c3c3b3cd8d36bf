"""Each target takes any bytes and must return. Its seeds are valid inputs, for the fuzzer to start from."""

from contextlib import suppress
from pathlib import Path

from durnius_p2p import jsonlines
from durnius_p2p.crypto.signing import Signer
from durnius_p2p.jsonlines import Malformed
from durnius_p2p.net import messages
from durnius_p2p.protocol.audit import audit
from durnius_p2p.protocol.gossip import Sync
from durnius_p2p.protocol.lines import line_id, write_line
from durnius_p2p.rules.options import Rules
from durnius_p2p.rules.records import replay_record
from tests.support.memory import MemoryTable

GAMES = Path(__file__).parent.parent / "games"


def log(data):
    """Every key here is an honest player's, so no input may blame anybody."""
    report = audit(lambda: [data[:3], data[3:]])
    assert report.verdict != "violation"
    str(report.reason).encode()


def record(data):
    for _, text in jsonlines.split_lines([data]):
        try:
            jsonlines.encode(replay_record(jsonlines.parse(text)).to_json())
        except Malformed as error:
            str(error).encode()


def wire(data):
    """What is accepted can be hashed, and reads back the same when it is passed on."""
    with suppress(Malformed):
        jsonlines.convert(jsonlines.parse(data.decode(errors="replace")), messages.Presence)
    for read in (messages.read_handshake, messages.read_message):
        try:
            message = read(data)
        except Malformed as error:
            str(error).encode()
            continue
        assert read(jsonlines.encode(message)) == message
        for line in message.lines if isinstance(message, Sync) else ():
            line_id(line)
        if isinstance(message, messages.SignedPresence):
            with suppress(Malformed):
                messages.open_presence(message)


def _one_line_of_each_kind():
    table = MemoryTable(rules=Rules(deck=24, first="lowest-card"), deals=None)
    table.play(until=lambda match: match.deal.number == 2).close(0, "over")
    return table, {type(getattr(line, "body", line)): line for line in table.logs[0].lines}.values()


def log_seeds():
    table, lines = _one_line_of_each_kind()
    charter = write_line(table.logs[0].lines[0])
    short = MemoryTable(deals=None).play(until=lambda match: match.between_deals).close(0, "over")
    left = MemoryTable().play(until=lambda match: match.kind == "lot").close(1, "left")
    whole = [short.logs[0].data(), left.logs[0].data()]
    return [*whole, whole[1].decode().encode("utf-16"), *(charter + write_line(line) for line in lines)]


def record_seeds():
    return [line for path in sorted(GAMES.glob("*.jsonl")) for line in path.read_bytes().splitlines()[::4]]


def wire_seeds():
    table, lines = _one_line_of_each_kind()
    key, signer = bytes(32), Signer(bytes(32))
    places = (messages.Place("Ona"), messages.Place("Bot", "easy"))
    plan = messages.Plan(1, key, (key,), (), "123456", Rules(), 3, places, table.terms)
    tally = messages.Tally(1, (("Ona", 1),))
    presence = messages.Presence("Ona", ("10.0.0.1",), 1, key, key, 7, (key,), None, False, tally, plan)
    examples = [
        *(Sync(key, 3, key, (key,), False, (line,)) for line in lines),
        presence,
        messages.sign_presence(presence, 1, signer),
        messages.Greeting(1, key, messages.Listing("Ona", 1, 2, False, True)),
        messages.Knock(key, bytes(64), True, bytes(33)),
        messages.Riddle(bytes(33)),
        messages.Answer(key),
        messages.Welcome(key, plan),
        messages.Refusal("full"),
    ]
    return [jsonlines.encode(example) for example in examples]


TARGETS = {"log": (log, log_seeds), "record": (record, record_seeds), "wire": (wire, wire_seeds)}
