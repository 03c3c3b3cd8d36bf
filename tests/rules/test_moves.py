import pytest

from durnius_p2p import Game, IllegalMove, ImpossibleRules, Move, Rules, UnreadableMove
from durnius_p2p.problems import Misuse
from durnius_p2p.screens.typed import interpret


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


@pytest.mark.parametrize(
    "options", [{"deck": 40}, {"jokers": 1}, {"deck": True}, {"teams": True, "transfer": True}]
)
def test_impossible_options_are_refused(options):
    with pytest.raises(ImpossibleRules):
        Rules(**options)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10h", "beat 9H TH"),
        ("9d", "transfer 9D"),
        ("b 9c", "beat 9H 9C"),
        ("9h 7c", "beat 9H 7C"),
        ("imu", "take"),
        ("е", "take"),
        ("ųс", "beat 9H 7C"),
    ],
)
def test_a_player_may_type_less_than_the_notation(typed, meant):
    game = sample(transfer=True)
    game.play("attack 9H")
    assert str(interpret(typed, game.view(0))) == meant


def test_a_card_that_could_beat_or_transfer_is_not_guessed_at():
    game = sample(transfer=True)
    game.play("attack 9H")
    with pytest.raises(Misuse, match="beat 9H 9C / transfer 9C"):
        interpret("9c", game.view(0))
