"""The page of the lobby. Once terms are proposed it shows those terms, since they are what gets signed."""

from durnius_p2p.net.addresses import Address
from durnius_p2p.net.messages import Place
from durnius_p2p.protocol.terms import Terms, table_of
from durnius_p2p.rules.options import MAX_PLAYERS
from durnius_p2p.table import rulebook, seating
from durnius_p2p.table.evening import Evening
from durnius_p2p.table.match_page import LEAVE, RULES
from durnius_p2p.screens.scene import Action, Chair, Dialog, Lobby
from durnius_p2p.table.stage import CLOSE, LANGUAGE
from durnius_p2p.words import Phrase, Text, say

_LEVELS = {"easy": say("easy"), "normal": say("normal"), "hard": say("hard")}


def lobby(evening: Evening) -> Lobby:
    roster, plan = evening.roster, evening.roster.plan
    terms = evening.sitting.match.terms if evening.sitting else evening.offer()
    names, waiting = seating.names(roster), seating.bench(plan)
    chairs = [_chair(evening, place, names[place], at) for at, place in enumerate([*plan.places, *waiting])]
    host = roster.addresses.get(plan.host, ())
    mine = [Address(address, evening.port or 0) for address in evening.addresses]
    return Lobby(
        title=say("Practice") if evening.port is None else say("{name}'s table", name=roster.name(plan.host)),
        code=plan.code,
        addresses=tuple(map(str, mine if roster.hosting else host))[:3],
        chairs=_proposed(evening, terms) if terms else tuple(chairs[: len(plan.places)]),
        bench=tuple(chairs[len(plan.places) :]),
        settings=rulebook.settings(plan.rules) if roster.hosting and not terms else (),
        rules=rulebook.describe((terms or plan).rules, (terms or plan).deals),
        status=_status(evening),
        listed=evening.listed,
    )


def _notes(evening: Evening, machine: bytes) -> list[Text]:
    roster = evening.roster
    marks = {
        say("you"): machine == roster.me,
        say("host"): machine == roster.plan.host and evening.port is not None,
        say("unreachable"): roster.unreachable(machine),
    }
    return [mark for mark, applies in marks.items() if applies]


def _score(evening: Evening, who: str) -> int | None:
    return dict(evening.tally.losses).get(who, 0) if evening.tally.matches else None


def _chair(evening: Evening, place: Place, name: str, at: int) -> Chair:
    roster, plan = evening.roster, evening.roster.plan
    machine, seated = seating.machine_at(plan, place), at < len(plan.places)
    me = machine == roster.me
    offered = {
        Action(f"seat {at + 1}", say("Give a seat"), primary=True): not seated,
        Action(f"up {at + 1}", say("Move up")): seated and at > 0,
        Action(f"bench {at + 1}", say("Sit out")): seated and machine is not None and not me,
        Action(f"remove {at + 1}", say("Remove")): not me,
    }
    return Chair(
        name,
        tuple(_notes(evening, machine)) if machine else (say("bot"), _LEVELS[place.level or "normal"]),
        me=me,
        bot=machine is None,
        pair=at % 2 if plan.rules.teams and seated else None,
        evening_score=_score(evening, place.who),
        actions=tuple(action for action, applies in offered.items() if applies and roster.hosting),
    )


def _proposed(evening: Evening, terms: Terms) -> tuple[Chair, ...]:
    chairs = []
    people = {holder.machine: holder.name for holder in terms.seats if not holder.bot}
    undecided = _undecided(evening, terms)
    for seat, holder in enumerate(terms.seats):
        notes = _notes(evening, holder.machine)
        if holder.bot:
            notes = [say("bot, run by {name}", name=people.get(holder.machine, "?"))]
        elif holder.name not in undecided:
            notes.append(say("accepted"))
        me = holder.machine == evening.roster.me and not holder.bot
        pair, score = seat % 2 if terms.rules.teams else None, _score(evening, seating.who_is(holder))
        chairs.append(Chair(holder.name, tuple(notes), me, holder.bot, pair, score))
    return tuple(chairs)


def _undecided(evening: Evening, terms: Terms) -> tuple[str, ...]:
    table = table_of(terms)
    presences = (
        (holder, evening.roster.presence(holder.machine)) for holder in terms.seats if not holder.bot
    )
    return tuple(holder.name for holder, presence in presences if not presence or presence.table != table)


def _status(evening: Evening) -> Phrase:
    roster, plan = evening.roster, evening.roster.plan
    if evening.sitting:
        undecided = _undecided(evening, evening.sitting.match.terms)
        return say("Waiting for {name} to accept.", name=undecided) if undecided else say("Starting…")
    if evening.offer():
        return say("Do you accept these rules and seats?")
    if plan.proposal:
        return say("A match is being played. You can be given a seat when it ends.")
    if not roster.hosting:
        if roster.unreachable(plan.host):
            return say("Waiting for {name}: unreachable. Trying to reconnect…", name=roster.name(plan.host))
        return say("Waiting for {name} to start.", name=roster.name(plan.host))
    if evening.hosting.opening.starts_itself and len(plan.places) < (evening.hosting.opening.seats or 0):
        return say("Waiting for players to join.")
    if obstacle := evening.hosting.obstacle():
        return obstacle
    if len(plan.places) == 4 and not plan.rules.teams:
        return say("There are four of you: play two against two, or start as you are.")
    return say("Start when everyone is here.")


def lobby_actions(evening: Evening) -> tuple[Action, ...]:
    plan, hosting = evening.roster.plan, evening.roster.hosting
    actions = []
    if terms := evening.offer():
        actions.append(Action(f"accept {table_of(terms).hex()}", say("Accept"), "y", primary=True))
        if not hosting:
            actions.append(Action("decline", say("Ask for a change"), "n"))
    if hosting and plan.proposal:
        actions.append(Action("withdraw", say("Change something"), "n"))
    elif hosting:
        if not evening.hosting.obstacle():
            actions.append(Action("start", say("Start"), "s", primary=True))
        if len(plan.places) == 4:
            actions.append(Action("pairs", say("Two against two"), "p"))
        if len(plan.places) < MAX_PLAYERS:
            actions.append(Action("bots", say("Add a bot"), "a"))
        if plan.code:
            actions.append(Action("new-code", say("New code"), "c"))
    return (*actions, RULES, LANGUAGE, LEAVE)


def bots_dialog() -> Dialog:
    levels = (
        Action(f"bot {level}", label, level[0], primary=level == "normal") for level, label in _LEVELS.items()
    )
    return Dialog(
        say("Add a bot"), (say("A bot sees only its own cards."),), (*levels, Action("close", CLOSE.label))
    )


def pairs_dialog(evening: Evening) -> Dialog:
    names, me = seating.names(evening.roster), Place(evening.roster.me.hex())
    partners = (
        Action(f"partner {at}", say("With {name}", name=names[place]))
        for at, place in enumerate(evening.roster.plan.places, 1)
        if place != me
    )
    actions = (
        Action("partner draw", say("Draw partners"), "d", primary=True),
        *partners,
        Action("rule teams false", say("Each for themselves"), "e"),
        Action("close", CLOSE.label),
    )
    return Dialog(say("Two against two"), (say("Who is your partner?"),), actions)
