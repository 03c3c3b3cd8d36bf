import json
from pathlib import Path

import pytest

from durnius_p2p.rules.records import replay_record

CASES = {
    f"{path.stem}-{number}": json.loads(line)
    for path in sorted((Path(__file__).parents[1] / "games").glob("*.jsonl"))
    for number, line in enumerate(path.read_text().splitlines(), 1)
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES.keys())
def test_a_recorded_game_replays_to_its_known_outcome(case):
    result = json.loads(json.dumps(replay_record(case).to_json()))
    assert result["seats"] == case["seats"]
    assert [sorted(hand) for hand in result["hands"]] == [sorted(hand) for hand in case["hands"]]
    assert result["durnius"] == case["durnius"]
    assert (result["illegal"] or {}).get("move") == (case["illegal"] or {}).get("move")
