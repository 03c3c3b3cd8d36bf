"""Real processes on separate computers, which know nothing of each other but the code."""

import json

import pytest

from tests.support.processes import CODE, assert_one_fair_match

BOT = ["--autoplay", "easy"]
TABLES = {
    "two": (2, 2, []),
    "three": (3, 1, []),
    "four": (4, 1, ["--deck", "24"]),
    "five": (5, 1, []),
    "pairs": (4, 1, ["--teams", "--jokers", "--direction", "counter-clockwise", "--first", "lowest-card"]),
    "six": (6, 1, ["--deck", "52", "--throw-in", "neighbours"]),
    "perevodnoy": (3, 1, ["--rules", "perevodnoy", "--deck", "24"]),
}


@pytest.mark.parametrize(("players", "deals", "rules"), TABLES.values(), ids=TABLES.keys())
def test_players_find_each_other_by_mdns_and_finish_a_fair_match(lan, players, deals, rules):
    host = lan.start_on(
        1, "host", "--name", "P1", "--players", players, "--deals", deals, *rules, *CODE, *BOT
    )
    host.expect("hosting")
    guests = [lan.start_on(n, "join", "--name", f"P{n}", *CODE, *BOT) for n in range(2, players + 1)]
    verdict = assert_one_fair_match([host, *guests], deals)
    assert sorted(verdict["players"]) == [f"P{n}" for n in range(1, players + 1)]
    losers = [seat for event in host.events if event["event"] == "deal_end" for seat in event["durnius"]]
    assert verdict["score"] == [losers.count(seat) for seat in range(players)]
    assert not [path for n in range(1, players + 1) for path in (lan.home(n) / "seats").iterdir()]


def test_only_tables_that_answer_are_listed_and_one_is_chosen_by_name(lan):
    hosts = [
        lan.start_on(n, "host", "--name", name, "--players", 2, "--deals", 1, *CODE, *BOT)
        for n, name in enumerate(["Ona", "Jonas", "Gone"], 1)
    ]
    for host in hosts:
        host.expect("hosting")
    hosts[2].kill()
    tables = [json.loads(line) for line in lan.run_on(4, "tables", "--json").stdout.splitlines()]
    assert sorted((one["name"], one["address"], one["seats"]) for one in tables) == [
        ("Jonas", "198.51.100.2", 2),
        ("Ona", "198.51.100.1", 2),
    ]
    assert "Ona's table at 198.51.100.1" in lan.run_on(4, "doctor").stdout
    guest = lan.start_on(4, "join", "--table", "jonas", "--name", "Rūta", *CODE, *BOT)
    assert assert_one_fair_match([hosts[1], guest], 1)["players"] == ["Jonas", "Rūta"]


def test_with_no_table_join_says_what_to_try(lan):
    done = lan.run_on(1, "join", *CODE)
    assert done.returncode == 5
    assert "No table was found" in done.stderr
    assert "doctor" in done.stderr
