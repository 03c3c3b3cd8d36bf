"""Every cheat, by name."""

from tests.simulation import dealing_cheats, playing_cheats, story_cheats, version2_cheats
from tests.simulation.cheater import Cheat

CHEATS = {
    name: value
    for module in (dealing_cheats, playing_cheats, story_cheats, version2_cheats)
    for name, value in vars(module).items()
    if isinstance(value, Cheat)
}
