"""Who wins and loses together. With `teams` the even seats play the odd ones; otherwise each is alone."""

from durnius_p2p.rules.options import Rules, round_from


def side_of(rules: Rules, seat: int) -> int | None:
    """The seat's team, 0 or 1. None at a table without teams."""
    return seat % 2 if rules.teams else None


def partners(rules: Rules, players: int, seat: int) -> tuple[int, ...]:
    """The other seats of its side, in the direction of play."""
    return round_from(rules, players, seat)[2::2] if rules.teams else ()


def whole_side(rules: Rules, players: int, seat: int) -> tuple[int, ...]:
    """The seat and its partners, in seat order."""
    return tuple(sorted((seat, *partners(rules, players, seat))))


def sides(rules: Rules, players: int) -> tuple[tuple[int, ...], ...]:
    """Every side's seats. A player without a team is a side of one."""
    return tuple(whole_side(rules, players, seat) for seat in range(2 if rules.teams else players))
