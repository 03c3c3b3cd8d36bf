"""The public `Bot`."""

import os
import subprocess
import sys
from random import Random

import pytest

from durnius_p2p import Bot, Game

DEAL = """
from random import Random
from durnius_p2p import Bot, Game, Rules

game = Game.shuffled(Random(3), rules=Rules(deck=24, transfer=True), players=3)
bots = [Bot(level, seed=1) for level in ("easy", "normal", "hard")]
while game.turn is not None:
    move = bots[game.turn].choose(game.view(game.turn))
    game.play(move)
    print(move)
"""


def test_a_seed_gives_the_same_moves_however_python_orders_its_sets():
    first, second = (
        subprocess.check_output([sys.executable, "-c", DEAL], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert b"beat" in first


def test_a_bot_needs_no_seed():
    view = Game.shuffled(Random(1)).view(1)
    assert Bot("normal").choose(view) in view.legal


def test_an_unknown_level_is_refused_at_once_with_the_known_ones():
    with pytest.raises(ValueError, match="no bot level 'expert': the levels are easy, normal, hard"):
        Bot("expert")
