"""Scenes to draw, and a view with a clock that the test winds."""

from dataclasses import replace

from durnius_p2p.rules.cards import by_worth, full_deck, label
from durnius_p2p.screens.scene import (
    Action,
    Board,
    Chair,
    DealSummary,
    Dialog,
    Lobby,
    Menu,
    Page,
    Play,
    Player,
    Prompt,
    Replay,
    Scene,
    Setting,
)
from durnius_p2p.ui.terminal.view import REACTION_SECONDS, View

ACTIONS = (
    Action("take", "Take", "t", primary=True),
    Action("hint", "Hint", "h"),
    Action("last", "Last bout", "b"),
    Action("rules", "Rules", "r"),
    Action("leave", "Leave", "q"),
)
PLAYERS = (
    Player("Ona", 6, "defender", "defends", awaited=True, score=1),
    Player("Jonas", 4, "leader", "leads", dealer=True, score=2),
    Player("Rūta", 17, "thrower", "throws in", said="pass", evening_score=3),
    Player("Пётр", 5, "thrower", "подкидывает", unreachable=True),
    Player("太郎", 0, "out", "is out"),
    Player("Bartholomew the Third", 6, "thrower", "throws in", bot=True),
)


def beat(target: str, card: str) -> Play:
    return Play(f"beat {target} {card}", f"Beat {label(target)} with {label(card)}", "beat", (card,), target)


def lead(*cards: str) -> Play:
    return Play(f"attack {' '.join(cards)}", f"Lead {' '.join(map(label, cards))}", "attack", cards)


DEFENDING = Board(
    "Deal 2 of 5",
    2,
    PLAYERS[:2],
    me=0,
    clockwise=True,
    phase="playing",
    status="Your turn: beat or take",
    seal="amber oak river lamp",
    trump="9H",
    turned=("9H",),
    stock=14,
    discard=8,
    table=(("6C", "8C"), ("6S", None), ("8D", None)),
    hand=("7C", "9S", "TD", "QC", "7H", "AH"),
    my_turn=True,
    plays=(beat("6S", "9S"), beat("8D", "TD"), *(beat(a, c) for c in ("7H", "AH") for a in ("6S", "8D"))),
)
SIX_PAIRS = (("2C", "3C"), ("2D", "3D"), ("2S", "3S"), ("2H", "3H"), ("4C", "XB"), ("4S", None))


def crowded(cards: int) -> Board:
    """Six players, six pairs and a long hand."""
    hand = by_worth(full_deck(52, True)[-cards:], "H")
    plays = tuple(beat("4S", card) for card in hand if card[1] in "SH")
    players = (replace(PLAYERS[0], cards=cards), *PLAYERS[1:])
    return replace(DEFENDING, players=players, table=SIX_PAIRS, hand=hand, plays=plays)


WAITING = replace(DEFENDING, my_turn=False, plays=(), status="Jonas is thinking")
SHUFFLING = Board(
    "Deal 1",
    1,
    tuple(
        Player(player.name, checked=seat < 2, caption="proof checked" if seat < 2 else "proving")
        for seat, player in enumerate(PLAYERS)
    ),
    0,
    True,
    "shuffling",
    "Everyone shuffles, and proves it",
)
OVER = replace(
    WAITING,
    phase="over",
    players=(
        Player("Ona", 0, "out", "is out", pair=0),
        Player("Jonas", 2, "durnius", "durnius", pair=1, open_hand=("KS", "TH")),
    ),
    hand=(),
    table=(),
    turned=(),
    stock=0,
    status="Another deal?",
    result="Jonas is the durnius",
    verified="Verified: every shuffle and move was fair",
)
START = Menu(
    "What shall we do?",
    items=(Action("host", "Host a table", "h"), Action("practise", "Practise"), Action("history", "History")),
)
CODE = Menu("Ona's table", ("Ask the host for the code.",), prompt=Prompt("code", "Table code", digits=True))
HISTORY = Menu("History", items=tuple(Action(f"open {n}", f"Match {n}: Ona 1, Jonas 2") for n in range(40)))
RULES = tuple(f"Rule {n}: the cards are played in the way that this line says." for n in range(1, 10))
HOSTING = Lobby(
    "Ona's table",
    "482913",
    ("198.51.100.1:36360", "198.51.100.7:36360"),
    tuple(
        Chair(player.name, ("accepted",), actions=(Action(f"remove {seat}", "Remove"),))
        for seat, player in enumerate(PLAYERS)
    ),
    tuple(Chair(f"Guest {n}", actions=(Action(f"seat {n}", "Give a seat"),)) for n in range(6)),
    tuple(
        Setting(
            f"Option {n}", "no", (Action(f"set {n} no", "no", chosen=True), Action(f"set {n} yes", "yes"))
        )
        for n in range(10)
    ),
    RULES,
    "Start when everyone is here",
)
JOINED = replace(
    HOSTING, chairs=(Chair("Ona", ("host",), pair=0), Chair("Jonas", ("you",), pair=1)), bench=(), settings=()
)
REPLAY = Replay(
    "fair",
    "All 3 deals were fair",
    ("Every signature holds.",),
    (),
    ("Ona", "Jonas"),
    tuple(DealSummary(f"Deal {n}: Ona is the durnius", (n, 0)) for n in (1, 2, 3)),
    deal=2,
    move=5,
    moves=tuple(f"Ona makes move {n}" for n in range(1, 41)),
    board=replace(
        WAITING,
        me=None,
        status="Ona makes move 5",
        hand=(),
        players=(
            replace(PLAYERS[0], open_hand=DEFENDING.hand),
            replace(PLAYERS[1], open_hand=("7D", "JS", "KD", "KH")),
        ),
    ),
)
LONG_TEXT = Dialog(
    "Rules",
    tuple(f"Paragraph {n}. " + "The defender beats the card or takes it. " * 3 for n in range(1, 21)),
    (Action("close", "Close"),),
)
LAST_BOUT = Dialog("The last bout", ("Ona took.",), (Action("close", "Close"),), SIX_PAIRS)

PAGES: dict[str, Page] = {
    "defending": DEFENDING,
    "long hand": crowded(25),
    "longest hand": crowded(45),
    "shuffling": SHUFFLING,
    "over": OVER,
    "start": START,
    "code": CODE,
    "history": HISTORY,
    "hosting": HOSTING,
    "joined": JOINED,
    "replay": REPLAY,
    "no replay": replace(REPLAY, verdict="damaged", deals=(), deal=0, move=0, moves=(), board=None),
}
SCENES = {name: Scene(page, ACTIONS) for name, page in PAGES.items()} | {
    "long text": Scene(DEFENDING, ACTIONS, LONG_TEXT),
    "last bout": Scene(DEFENDING, ACTIONS, LAST_BOUT),
}


class Sitter:
    """Somebody in front of a view, who has had time to see its first scene."""

    def __init__(self, scene: Scene, size: tuple[int, int] = (80, 24), encoding: str = "utf-8") -> None:
        self.sent: list[str] = []
        self.size = size
        self._now = 0.0
        self.view = View(self.sent.append, encoding, lambda: self._now)
        self.show(scene)
        self.look()

    def show(self, scene: Scene) -> None:
        self.view.show(scene)
        self.view.draw(*self.size)

    def look(self, seconds: float = 4 * REACTION_SECONDS) -> None:
        self._now += seconds

    @property
    def rows(self) -> list[str]:
        return ["".join(text for _, text in row) for row in self.view.draw(*self.size).runs()]

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.view.press(key)
            self.view.draw(*self.size)

    def find(self, text: str) -> tuple[int, int]:
        """The lowest place where the text shows."""
        return [(row.index(text), y) for y, row in enumerate(self.rows) if text in row][-1]

    def click(self, text: str) -> None:
        self.view.click(*self.find(text))
