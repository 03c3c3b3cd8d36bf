"""The numbers behind careful play: one set for two players, and one for more.

Each is a cost or a bonus in ranks, so 3 is the difference between a six and a nine. They were tuned in
simulated deals against a greedy player and a careful one, and then rounded. With more players a defender
faces more hands, so offering them a new rank costs more, and trumps are kept until the very end.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Defence:
    """What it costs to beat with a card, and what it costs to take instead."""

    trump_in_ending: int
    unseen_of_rank: int
    """For each unseen card that could be thrown in once its rank is on the table."""
    breaking_a_pair: int
    last_rank_left: int
    """A bonus in the ending, if the cards that would stay in hand are all of one rank."""
    take: int
    take_per_free_place: int
    """While the stock lasts, for each card that could still be piled on."""
    take_per_card: float
    take_per_trump: int
    """A bonus while the stock lasts, for each trump that would be picked up."""
    take_per_card_held: int
    """A bonus while the stock lasts: a hand that is full already misses no draw."""
    take_in_ending: float


@dataclass(frozen=True, slots=True)
class Attack:
    """What speaks for and against attacking with a card, once the stock is empty."""

    trump: int
    answer_fits: int
    """A bonus if the defender's cheapest answer lets another card be thrown in."""
    needs_a_trump: int
    unbeatable: int
    stops_a_finish: int
    """A further bonus for an unbeatable card, if the defender has only one or two."""
    keeps_the_last_lead: int
    """A further bonus for an unbeatable card, if the rest of the hand is of one rank."""


DUEL_DEFENCE = Defence(
    trump_in_ending=13,
    unseen_of_rank=5,
    breaking_a_pair=2,
    last_rank_left=0,
    take=32,
    take_per_free_place=3,
    take_per_card=2.5,
    take_per_trump=5,
    take_per_card_held=2,
    take_in_ending=float("inf"),
)
CROWD_DEFENCE = Defence(
    trump_in_ending=26,
    unseen_of_rank=7,
    breaking_a_pair=0,
    last_rank_left=30,
    take=18,
    take_per_free_place=1,
    take_per_card=4,
    take_per_trump=0,
    take_per_card_held=0,
    take_in_ending=28,
)
DUEL_ATTACK = Attack(
    trump=6,
    answer_fits=10,
    needs_a_trump=7,
    unbeatable=7,
    stops_a_finish=14,
    keeps_the_last_lead=18,
)
CROWD_ATTACK = Attack(
    trump=11,
    answer_fits=4,
    needs_a_trump=4,
    unbeatable=2,
    stops_a_finish=2,
    keeps_the_last_lead=0,
)
