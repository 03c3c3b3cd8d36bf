"""Sample scenes, chosen to be hard to draw: full tables, huge hands, long names and long labels."""

from dataclasses import replace

from durnius_p2p.rules.cards import by_worth, full_deck
from durnius_p2p.screens.scene import (
    Action,
    Board,
    Chair,
    DealSummary,
    Dialog,
    Lobby,
    Menu,
    Notice,
    Play,
    Player,
    Prompt,
    Replay,
    Scene,
    Setting,
)

HOSTILE = "<img src=x onerror=alert(1)>"

TOOLS = (
    Action("hint", "Hint", "h"),
    Action("last", "Last bout", "l"),
    Action("rules", "Rules", "r"),
    Action("language", "Language", "g"),
    Action("leave", "Leave", "q"),
)

DEFENCE = Board(
    title="Deal 2 of 5",
    deal=2,
    players=(
        Player("Ona", 6, "defender", "defends", awaited=True),
        Player("Jonas", 4, "leader", "leads", dealer=True, score=1),
    ),
    me=0,
    clockwise=True,
    phase="playing",
    status="Your turn: beat, transfer or take",
    seal="4f1c 9a07 be32",
    trump="9H",
    turned=("9H",),
    stock=18,
    discard=6,
    table=(("7C", None), ("7S", None)),
    hand=("6D", "7D", "JC", "QS", "KD", "AH"),
    my_turn=True,
    plays=(
        Play("transfer 7D", "Transfer with 7♦", "transfer", ("7D",)),
        Play("beat 7C JC", "Beat 7♣", "beat", ("JC",), "7C"),
        Play("beat 7S QS", "Beat 7♠", "beat", ("QS",), "7S"),
        Play("beat 7C AH", "Beat 7♣", "beat", ("AH",), "7C"),
        Play("beat 7S AH", "Beat 7♠", "beat", ("AH",), "7S"),
    ),
)
DEFENDING = Scene(DEFENCE, (Action("take", "Take", "t"), *TOOLS), alert=True)

LEAD = replace(
    DEFENCE,
    players=(Player("Ona", 3, "leader", "leads", awaited=True), Player("Jonas", 6, "defender", "defends")),
    status="Your lead",
    stock=0,
    turned=(),
    discard=27,
    table=(),
    hand=("8C", "8D", "KS"),
    plays=(
        Play("attack 8C", "Lead 8♣", "attack", ("8C",)),
        Play("attack 8D", "Lead 8♦", "attack", ("8D",)),
        Play("attack 8C 8D", "Lead 8♣ 8♦", "attack", ("8C", "8D")),
        Play("attack KS", "Lead K♠", "attack", ("KS",)),
    ),
)

_SIX_PAIRS = (("6C", "TC"), ("6D", "QD"), ("TS", "KS"), ("QC", "2H"), ("KD", "XR"), ("TD", None))
_USED = {card for pair in _SIX_PAIRS for card in pair} | {"9H", "XB"}
_BIG_HAND = by_worth([card for card in full_deck(52, False) if card not in _USED][-25:], "H")

CROWD = replace(
    DEFENCE,
    title="Раздача 12 из 20",
    players=(
        Player("Александра", 25, "defender", "отбивается", awaited=True, score=3),
        Player("Vytautas Didysis II", 2, "thrower", "подкидывает", said="Пас", score=12),
        Player("Бот Миша", 4, "thrower", "подкидывает", bot=True, dealer=True),
        Player("Rūta", 0, "out", "вышла из игры"),
        Player(HOSTILE, 3, "thrower", "подкидывает", unreachable=True),
        Player("Eglė", 6, "leader", "ходит", score=1),
    ),
    status="Ваш ход: побейте 10♦ или возьмите карты",
    turned=("XB", "9H"),
    stock=3,
    discard=8,
    table=_SIX_PAIRS,
    hand=_BIG_HAND,
    plays=tuple(Play(f"beat TD {card}", "Побить 10♦", "beat", (card,), "TD") for card in ("JD", "AD", "6H")),
    hinted=("JD",),
)
_RUSSIAN_TOOLS = ("Подсказка", "Последний заход", "Правила игры", "Язык", "Выйти из-за стола")

PAIRS = replace(
    DEFENCE,
    players=(
        Player("Jonas", 4, "leader", "leads", pair=0, said="Pass", dealer=True),
        Player("Rūta", 5, "defender", "defends", pair=1, score=1),
        Player("Ona", 7, "thrower", "throws in", pair=0, awaited=True),
        Player("Mantas", 6, "none", "", pair=1, score=1),
    ),
    me=2,
    status="Your turn: throw in a card, or pass",
    stock=9,
    discard=0,
    table=(("8C", "JC"), ("8S", "QS"), ("JD", "KD")),
    hand=("6S", "8D", "TC", "QD", "KC", "JH", "AH"),
    plays=tuple(Play(f"attack {c}", "Throw in", "attack", (c,)) for c in ("8D", "QD", "KC", "JH")),
)

SHUFFLE = Board(
    title="Deal 1",
    deal=1,
    players=(
        Player("Ona", caption="proof checked", checked=True),
        Player("Jonas", caption="checking the proof", awaited=True),
        Player("Rūta", caption="shuffles next", bot=True),
    ),
    me=0,
    clockwise=True,
    phase="shuffling",
    status="Everyone shuffles in turn, and proves it",
)

OVER = replace(
    PAIRS,
    players=(
        Player("Jonas", 5, "durnius", "durnius", score=2, evening_score=4, open_hand=PAIRS.hand[:5]),
        Player("Rūta", 0, "out", "out", score=1, evening_score=1),
        Player("Ona", 0, "out", "out", evening_score=2),
        Player("Mantas", 0, "out", "out", evening_score=0),
    ),
    phase="over",
    status="Another deal?",
    stock=0,
    turned=(),
    discard=31,
    table=(),
    hand=(),
    my_turn=False,
    plays=(),
    result="Jonas is the durnius",
    verified="Verified: every shuffle and every card",
)


def _setting(label: str, *values: str) -> Setting:
    choices = (Action(f"set {label} {value}", value, chosen=value == values[0]) for value in values)
    return Setting(label, values[0], tuple(choices))


_HOST_MAY = (Action("up 1", "Move up"), Action("remove 1", "Remove"))
LOBBY = Lobby(
    title="Ona's table",
    code="482913",
    addresses=("198.51.100.14:36360",),
    chairs=(
        Chair("Ona", ("you", "host"), me=True, pair=0, evening_score=1),
        Chair("Jonas", ("accepted",), pair=1, evening_score=2, actions=_HOST_MAY),
        Chair(HOSTILE, ("unreachable",), pair=0, actions=_HOST_MAY),
        Chair("Mantas", ("bot, hard",), bot=True, pair=1, actions=_HOST_MAY),
    ),
    bench=(Chair("Eglė", actions=(Action("seat 4", "Give a seat"),)),),
    settings=(
        _setting("Preset", "Lithuanian", "Podkidnoy", "Perevodnoy"),
        _setting("Two against two", "yes", "no"),
        _setting("Deck", "36", "52", "24"),
        _setting("Jokers", "no", "yes"),
        _setting("Direction", "clockwise", "counter-clockwise"),
        _setting("First lead", "after the dealer", "lowest card", "lowest trump"),
        _setting("Drawing", "in turn", "defender last"),
        _setting("Throwing in", "everyone", "neighbours"),
        _setting("Five in the first bout", "no", "yes"),
        _setting("Transfer", "no", "yes"),
    ),
    rules=("36 cards, six to ace.", "Two against two: partners sit opposite."),
    status="Start when everyone is here.",
)

_DECK = full_deck(36, False)
REPLAY = Replay(
    verdict="violation",
    headline="Jonas broke the rules",
    report=("3 deals were finished.", "Every other signature and proof holds."),
    offence=("Line 214, signed by Jonas:", "He played K♠, which was never dealt to him."),
    names=("Jonas", "Rūta", "Ona", "Mantas"),
    deals=(
        DealSummary("Deal 1: Jonas is the durnius", (1, 0, 0, 0)),
        DealSummary("Deal 2: a draw", (1, 0, 0, 0)),
        DealSummary("Deal 3: Rūta is the durnius", (1, 1, 0, 0)),
    ),
    deal=2,
    move=7,
    moves=("Jonas leads 8♣", "Rūta beats 8♣ with J♣", "Ona passes") * 12,
    board=replace(
        PAIRS,
        players=tuple(
            replace(
                player, open_hand=tuple(c for c in _DECK[seat::5] if c not in str(PAIRS.table))[:4], cards=4
            )
            for seat, player in enumerate(PAIRS.players)
        ),
        me=None,
        hand=(),
        plays=(),
        my_turn=False,
        trump="7S",
        turned=("7S",),
        status="Jonas leads 8♣",
    ),
)

CODE = Menu("Jonas's table", ("Ask the host for the six digits.",), (), Prompt("code", "Code", digits=True))
LEAVING = Dialog(
    "Leave the table?",
    ("The deal cannot go on without you.",),
    (Action("leave now", "Leave", "y"), Action("stay", "Stay", "n")),
)

SAMPLES = {
    "menu": Scene(
        Menu(
            "Durnius",
            ("No server, and nobody to trust.",),
            (
                Action("host", "Host a table", "h", primary=True),
                Action("join", "Join a table", "j"),
                Action("play", "Practise against bots", "p"),
            ),
        ),
        TOOLS[3:],
    ),
    "code": Scene(CODE, TOOLS[3:], notice=Notice("That is not the code.", "bad")),
    "lobby": Scene(LOBBY, (Action("start", "Start", "s", primary=True), *TOOLS[2:])),
    "shuffle": Scene(SHUFFLE, TOOLS[2:]),
    "lead": Scene(LEAD, TOOLS),
    "defence": DEFENDING,
    "crowd": Scene(
        CROWD,
        (
            Action("take", "Взять карты", "t"),
            *(replace(action, label=label) for action, label in zip(TOOLS, _RUSSIAN_TOOLS, strict=True)),
        ),
        language="ru",
    ),
    "pairs": Scene(PAIRS, (Action("pass", "Pass", "p", primary=True), Action("done", "Done", "d"), *TOOLS)),
    "over": Scene(OVER, (Action("again", "Next deal", "n", primary=True), *TOOLS[2:])),
    "last bout": replace(
        DEFENDING, dialog=Dialog("The last bout", ("Ona took it.",), (Action("close", "Close"),), _SIX_PAIRS)
    ),
    "replay": Scene(REPLAY, TOOLS[3:]),
    "damaged": Scene(
        Replay("damaged", "The log is damaged", ("Line 3 was altered.",), (), (), (), 0, 0, (), None)
    ),
}
