from contextlib import suppress

import pytest

from durnius_p2p.table import replay
from durnius_p2p.app.desk import Desk
from durnius_p2p.storage.home import Home
from durnius_p2p.table.stage import Quit, Stage
from tests.support.memory import fair_log


@pytest.mark.parametrize(("lines", "steps"), [(2, False), (None, True)])
async def test_steps_are_offered_only_if_there_is_a_deal_to_step_through(tmp_path, lines, steps):
    log = tmp_path / "match.jsonl"
    log.write_bytes(b"".join(fair_log().splitlines(keepends=True)[:lines]))
    desk = Desk()
    stage = Stage(desk, Home())
    stage.wait = quit_at_once
    with suppress(Quit):
        await replay.browse(stage, replay.load(log), from_menu=False)
    assert ("next" in [action.command for action in desk.scene.actions]) == steps


async def quit_at_once():
    raise Quit
