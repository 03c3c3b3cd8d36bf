from dataclasses import asdict

import pytest

from durnius_p2p import Game, IllegalMove, ImpossibleRules, Move, Rules, UnreadableMove
from durnius_p2p.rules.options import CHOICES, player_counts


def dealt(leader, defender, trump="AC", **options):
    """Seat 1 leads seat 0."""
    rules, first, second = Rules(**options), leader.split(), defender.split()
    top = first[:3] + second[:3] + first[3:] + second[3:]
    return Game([*top, *(card for card in rules.cards if card not in (*top, trump)), trump], rules=rules)


def sample(**options):
    return dealt("9H 9S 6D TC KD KS", "7H TH 9C 9D 6S 7C", **options)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ATTACK 6s  6h", "attack 6H 6S"),
        (" beat 10♦ j♦\ufe0f", "beat TD JD"),
        ("attack xr xb", "attack XB XR"),
        ("attack6s,6c", "attack 6C 6S"),
        ("Take\r", "take"),
    ],
)
def test_notation_is_read_forgivingly(typed, meant):
    assert str(Move.parse(typed)) == meant


@pytest.mark.parametrize("typed", ["", "attack", "attack 1S", "beat 6S", "take 6S", "passed", "6S"])
def test_what_is_no_move_is_unreadable_and_not_illegal(typed):
    with pytest.raises(UnreadableMove):
        sample().play(typed)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("pass", "the leader must lead a card"),
        ("attack 7H", "7♥ is not in the hand"),
        ("attack 9H 6D", "cards that are led together must be of one rank"),
        ("attack 9H; beat 9H 7H", "7♥ does not beat 9♥: it is lower"),
        ("attack 9H; beat 9H 9D", "9♦ does not beat 9♥: it is neither of that suit nor a trump"),
        ("attack TC; beat TC TH", "10♥ does not beat 10♣: only a higher trump beats a trump"),
        ("attack 9H; pass", "the defender must beat a card or take"),
        ("attack 9H; transfer 9D", "this table plays without transfers"),
        ("attack 9H; flash 9C", "this table plays without flashing"),
        ("attack 9H; beat 9H TH; attack KD", "K♦ cannot be thrown in: no card of its rank is on the table"),
    ],
)
def test_a_refused_move_names_its_rule_and_changes_nothing(moves, reason):
    game, (*before, wrong) = sample(), moves.split("; ")
    for move in before:
        game.play(move)
    position = game.hands, game.turn
    with pytest.raises(IllegalMove) as refusal:
        game.play(wrong)
    assert str(refusal.value) == reason
    assert (game.hands, game.turn) == position


@pytest.mark.parametrize("options", [{"deck": 40}, {"jokers": 1}, {"deck": True}, {"flash": None}])
def test_impossible_options_are_refused(options):
    with pytest.raises(ImpossibleRules):
        Rules(**options)


def test_flashing_needs_transfers():
    with pytest.raises(ImpossibleRules, match="turn transfers on"):
        Rules(flash=True)


def test_each_option_lists_its_default_first():
    assert {option: values[0] for option, values in CHOICES.items()} == asdict(Rules())


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({}, (2, 3, 4, 5, 6)),
        ({"deck": 24, "jokers": True}, (2, 3, 4)),
        ({"teams": True}, (4, 6)),
        ({"teams": True, "deck": 24}, (4,)),
    ],
)
def test_a_table_needs_six_cards_each_and_even_teams(options, counts):
    rules = Rules(**options)
    assert player_counts(rules) == counts
    for players in set(range(9)) - set(counts):
        with pytest.raises(ImpossibleRules, match=str(players)):
            Game(rules.cards, rules=rules, players=players)


@pytest.mark.parametrize(
    ("typed", "advice"), [("flash", "flash 6H"), ("resign", "write concede"), ("atack 6S", "attack 6S, beat")]
)
def test_the_rarer_moves_are_suggested_only_to_someone_who_seems_to_mean_them(typed, advice):
    with pytest.raises(UnreadableMove, match=advice) as refusal:
        Move.parse(typed)
    assert sum(word in str(refusal.value) for word in ("flash", "concede", "attack")) == 1


def test_a_flashed_trump_stays_in_the_hand_known_to_all_and_turns_the_attack_round():
    game = sample(transfer=True, flash=True)
    game.play("attack 9H")
    assert Move.parse("flash 9C") in game.view(0).legal
    game.play("flash 9C")
    view = game.view(1)
    assert (view.defender, game.turn, view.table) == (1, 1, (("9H", None),))
    assert (view.known[0], view.counts) == ({"9C"}, (6, 5))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("flash 9H", "only the defender may"),
        ("attack 9H; flash 9D", "9♦ cannot be flashed: it is not a trump"),
        ("attack 9H; flash 7C", "not of the attack's rank"),
        ("attack 6D; flash 6C", "6♣ is not in the hand"),
        ("attack 9H 9S; beat 9H TH; flash 9C", "too late"),
        ("attack 9H; flash 9C; transfer 9S; flash 9C", "already been flashed"),
    ],
)
def test_a_refused_flash_names_its_rule(moves, reason):
    game, (*before, wrong) = sample(transfer=True, flash=True), moves.split("; ")
    for move in before:
        game.play(move)
    with pytest.raises(IllegalMove, match=reason):
        game.play(wrong)
