"""The page of a match in progress: the board as this player may see it, and what they can do there."""

from dataclasses import replace
from functools import lru_cache

from durnius_p2p.protocol.match import Match
from durnius_p2p.protocol.recording import record_of
from durnius_p2p.rules.cards import Card, by_worth, label
from durnius_p2p.rules.moves import PASS, TAKE, Move
from durnius_p2p.rules.view import View
from durnius_p2p.table import narration
from durnius_p2p.screens.board import bare_board, with_cards
from durnius_p2p.screens.scene import Action, Board, Play
from durnius_p2p.table.seating import who_is
from durnius_p2p.table.sitting import Sitting
from durnius_p2p.table.turns import throwable
from durnius_p2p.words import Phrase, Text, say

RULES = Action("rules", say("Rules"), "r")
OPTIONS = Action("options", say("Options"), "o")
LEAVE = Action("quit", say("Leave"), "q")


def match_board(sitting: Sitting) -> Board:
    match, terms, tally = sitting.match, sitting.match.terms, sitting.tally_before
    deal = match.previous if match.between_deals and match.previous else match.deal
    number = max(deal.number, 1)
    title = (
        say("Deal {deal} of {deals}", deal=number, deals=terms.deals)
        if terms.deals
        else say("Deal {deal}", deal=number)
    )
    board = bare_board(title, number, terms.rules, terms.names, deal.dealer if deal.number else None)
    if deal.game:
        board = with_cards(board, deal.game, deal.moves)
    losses = dict(tally.losses)
    hands = _open_hands(sitting, match.step) if deal.open_deck else ()
    players = tuple(
        replace(
            player,
            bot=holder.bot,
            awaited=_is_awaited(sitting, seat),
            unreachable=sitting.is_unreachable(seat),
            score=match.score[seat],
            evening_score=losses.get(who_is(holder), 0) + match.score[seat] if tally.matches else None,
            checked=not deal.game and _is_checked(match, seat),
            caption=player.caption if deal.game else _shuffle_caption(match, seat),
            open_hand=hands[seat] if hands else None,
        )
        for seat, (player, holder) in enumerate(zip(board.players, terms.seats, strict=True))
    )
    view, turns = sitting.turns.view(), sitting.turns
    return replace(
        board,
        players=players,
        me=sitting.me,
        seal=match.seal or "",
        status=_status(sitting, view),
        hand=view.hand if view else hands[sitting.me] if hands else (),
        my_turn=turns.wants_player(),
        plays=_plays(sitting, view) if view else (),
        queued=turns.queued if view and turns.queued in view.hand else None,
        hinted=turns.hint.played if turns.hint else (),
        verified=narration.VERIFIED if deal.open_deck else "",
    )


def still_serving(board: Board, sitting: Sitting) -> Board:
    """The last board of a match, saying why the program has not ended, if someone is missing."""
    lost = [seat for seat in sitting.still_served() if sitting.is_unreachable(seat)]
    if not lost:
        return board
    players = tuple(
        replace(player, awaited=seat in lost, unreachable=seat in lost)
        for seat, player in enumerate(board.players)
    )
    names = tuple(players[seat].name for seat in lost)
    status = say("Waiting to tell {name} that the match is over. You may quit.", name=names)
    return replace(board, players=players, status=status)


@lru_cache(maxsize=1)
def _open_hands(sitting: Sitting, step: int) -> tuple[tuple[Card, ...], ...]:
    """What was left in each hand of the deal that has just been opened."""
    deal = sitting.match.previous
    assert deal is not None
    return tuple(by_worth(hand, deal.turned[-1][1]) for hand in record_of(sitting.match, deal).hands)


def _is_awaited(sitting: Sitting, seat: int) -> bool:
    """Not for a pause that is only there to be seen, and not our own bots while the player decides."""
    match = sitting.match
    if seat not in match.missing or sitting.replica.closed:
        return False
    pausing = match.kind == "confirm" or (match.between_deals and match.terms.seats[seat].bot)
    return not pausing or sitting.is_unreachable(seat)


def _is_checked(match: Match, seat: int) -> bool:
    return match.kind in ("confirm", "shares") or (match.kind == "prove" and seat in match.entries)


def _shuffle_caption(match: Match, seat: int) -> Text:
    if _is_checked(match, seat):
        return say("proof checked")
    if match.kind == "prove":
        return say("proving")
    return say("shuffling") if match.kind == "shuffle" and seat in match.owed else ""


def _plays(sitting: Sitting, view: View) -> tuple[Play, ...]:
    if sitting.turns.wants_player():
        return tuple(play for move in view.legal if (play := _play(move)))
    if not sitting.turns.can_prepare():
        return ()
    return tuple(
        Play(f"queue {card}", say("Throw in {card} on my turn", card=label(card)), "queue", (card,))
        for card in throwable(view)
    )


def _play(move: Move) -> Play | None:
    if move.kind == "take" or move.kind == "pass":
        return None
    return Play(
        str(move),
        narration.order(move),
        move.kind,
        move.played,
        move.cards[0] if move.kind == "beat" else None,
    )


def _status(sitting: Sitting, view: View | None) -> Phrase:
    match, names = sitting.match, sitting.match.terms.names
    awaited = sitting.awaited()
    if lost := tuple(names[seat] for seat in awaited if sitting.is_unreachable(seat)):
        return say("Waiting for {name}: unreachable. Trying to reconnect…", name=lost)
    if view and sitting.turns.wants_player():
        return _prompt(view, names)
    if sitting.asks_next_deal:
        return say("Another deal?")
    if sitting.replica.closed or match.kind is None:
        return say("The match is over.")
    if match.kind == "move" and view:
        if match.owed == (sitting.me,) and view.legal == (PASS,):
            return say("Nothing to throw in.")
        return say("{name} is thinking…", name=names[match.owed[0]])
    if awaited and (sitting.is_choosing() or sitting.is_slow()):
        return say("Waiting for {name}.", name=tuple(names[seat] for seat in awaited))
    if match.kind == "confirm" and view:
        return (
            say("{name} takes the cards.", name=names[view.defender]) if view.taking else say("Beaten off.")
        )
    if match.kind == "show":
        return say("Finding who leads…")
    if match.kind == "reveal":
        return say("Opening the deck to check it…")
    if match.kind == "commit" and match.previous:
        return say("The next deal is coming…")
    return say("Drawing…") if view else say("Everyone shuffles, and proves that it was fair…")


def _prompt(view: View, names: tuple[str, ...]) -> Phrase:
    defender = names[view.defender]
    if view.seat == view.defender:
        if any(move.kind == "transfer" for move in view.legal):
            return say("Your turn: beat, transfer or take.")
        return (
            say("Your turn: beat or take.") if len(view.legal) > 1 else say("Your turn: you can only take.")
        )
    if not view.table:
        return say("Your turn: attack {name}.", name=defender)
    if view.taking:
        return say("Your turn: {name} takes. Add cards, or pass.", name=defender)
    return say("Your turn: throw in, or pass.")


def match_actions(sitting: Sitting) -> tuple[Action, ...]:
    turns, view = sitting.turns, sitting.turns.view()
    actions = []
    if view and turns.is_mine():
        if TAKE in view.legal:
            actions.append(Action("take", narration.order(TAKE), "t", primary=True))
        if PASS in view.legal:
            actions.append(Action("pass", narration.order(PASS), "p", primary=True))
    if turns.can_prepare():
        actions.append(Action("done", say("Done for this bout"), "d", chosen=turns.done_for_bout))
    if turns.wants_player():
        actions.append(Action("hint", say("Hint"), "h"))
    if sitting.asks_next_deal:
        actions.append(Action("again", say("Next deal"), "n", primary=True))
    if sitting.match.between_deals and sitting.match.previous and sitting.match.terms.deals is None:
        actions.append(Action("lobby", say("Back to the lobby"), "b"))
    if sitting.last_bout:
        actions.append(Action("last", say("Last bout"), "l"))
    return (*actions, RULES, OPTIONS, LEAVE)
