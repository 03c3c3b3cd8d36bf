"""Who sits where, under which rules and weather, and playing that out."""

from dataclasses import dataclass, field
from itertools import combinations, pairwise
from random import Random

from msgspec.structs import replace

from durnius_p2p.rules.options import CHOICES, Rules, most_players
from tests.simulation.catalogue import CHEATS
from tests.simulation.cheater import Cheater
from tests.simulation.machine import Machine
from tests.simulation.promises import check_outcome, check_promises
from tests.simulation.world import Weather, World
from tests.support.memory import each_check_once, make_terms


@dataclass(frozen=True)
class Scenario:
    seed: int
    machines: tuple[tuple[int, ...], ...]
    """The seats that each runs. A cheater has the first machine."""
    paths: tuple[tuple[int, int], ...]
    rules: Rules
    deals: int = 1
    ends_by_over: bool = False
    cheat: str | None = None
    weather: Weather = field(default_factory=Weather)


def calm_scenario(name, seed=0, honest=2):
    """Jonas cheats Ona and Rūta, or Ona alone, on a good network."""
    cheat, machines = CHEATS[name], ((1,), (0,), (2,))[: 1 + honest]
    paths = ((0, 1), (0, 2)) if cheat.relay else tuple(combinations(range(len(machines)), 2))
    return Scenario(seed, machines, paths, Rules(deck=24, **cheat.options), cheat.deals, cheat=name)


def random_scenario(seed):
    random = Random(f"scenario {seed}")
    name = random.choice(sorted(CHEATS)) if random.random() < 0.5 else None
    cheat = CHEATS.get(name)
    options = {option: random.choice(values) for option, values in CHOICES.items()}
    options["deck"] = random.choices((24, 36, 52), (90, 8, 2))[0]
    options["teams"] &= options["deck"] > 24 and not options["transfer"] and not (cheat and cheat.relay)
    rules = Rules(**options | (cheat.options if cheat else {}))
    players = 4 if rules.teams else random.randint(2, most_players(rules))
    if cheat and cheat.relay:
        machines, paths = [[seat] for seat in random.sample(range(3), 3)], [(0, 1), (0, 2)]
    else:
        machines = _random_machines(random, players, first_alone=bool(cheat))
        paths = _random_paths(random, len(machines))
    weather = Weather(
        delay_seconds=random.choice((0.01, 0.3, 1.5)),
        loss=random.choice((0, 0.005, 0.02)),
        partitions=random.randint(0, 2),
        crashes=random.choice((0, 1, 3, 5)),
    )
    deals = cheat.deals if cheat else random.choices((1, 2), (9, 1))[0]
    over = not cheat and random.random() < 0.5
    return Scenario(seed, tuple(map(tuple, machines)), tuple(paths), rules, deals, over, name, weather)


def _random_machines(random, players, first_alone):
    first, second, *others = random.sample(range(players), players)
    machines = [[first], [second]]
    for seat in others:
        if random.random() < 0.35:
            random.choice(machines[first_alone:]).append(seat)
        else:
            machines.append([seat])
    return machines


def _random_paths(random, machines):
    """All pairs or one line, with the first machine at its end so that the honest can reach each other."""
    return list(combinations(range(machines), 2) if random.random() < 0.5 else pairwise(range(machines)))


def set_up(scenario):
    random = Random(scenario.seed)
    secrets = [random.randbytes(32) for seats in scenario.machines for _ in seats]
    terms = make_terms(random, secrets, scenario.rules, None if scenario.ends_by_over else scenario.deals)
    bots = [seat for seats in scenario.machines for seat in seats[1:]]
    terms = replace(terms, seats=tuple(replace(h, bot=seat in bots) for seat, h in enumerate(terms.seats)))
    world = World(random, scenario.weather)
    quitter = random.randrange(len(scenario.machines))
    for index, seats in enumerate(scenario.machines):
        own = {seat: secrets[seat] for seat in seats}
        if index == 0 and scenario.cheat:
            Cheater(world, terms, own, CHEATS[scenario.cheat].script)
        else:
            quits = scenario.ends_by_over and (index == quitter or random.random() < 0.3)
            Machine(world, terms, own, scenario.deals if quits else None)
    for one, other in scenario.paths:
        world.connect(world.machines[one], world.machines[other])
    return world


def simulate(scenario):
    """Raises AssertionError if a promise is broken or the outcome is not the expected one."""
    world = set_up(scenario)
    with each_check_once():
        world.run()
        reports = check_promises(world)
    if not any(machine.lost_a_line for machine in world.machines):
        fired = scenario.cheat and world.machines[0].fired
        check_outcome(world, reports, CHEATS[scenario.cheat] if fired else None, scenario.deals)
    return world, reports
