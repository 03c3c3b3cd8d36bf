"""What a front end draws: one immutable picture of everything that the player may see and do.

A front end decides only how things look. Whatever can be done is listed here with its *command*, a line
of text that the front end hands back to `Desk.choose`. Names are plain strings from other machines, and
are only ever shown as text.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from durnius_p2p.rules.cards import Card
from durnius_p2p.rules.state import Pair
from durnius_p2p.words import Text


@dataclass(frozen=True, slots=True)
class Action:
    """A button."""

    command: str
    label: Text
    key: str = ""
    """Its shortcut, if any: one character of the Latin layout. `keyboard.shortcut` maps others to it."""
    primary: bool = False
    """The obvious thing to do next."""
    chosen: bool = False
    """Among alternatives, the one in force."""


@dataclass(frozen=True, slots=True)
class Notice:
    """A passing remark: a refused move, a hint, who has joined."""

    text: Text
    tone: Literal["info", "good", "bad"] = "info"


@dataclass(frozen=True, slots=True)
class Prompt:
    """A field to type in. The answer is sent as the command, a space, and the text."""

    command: str
    label: Text
    value: str = ""
    digits: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A page of text and choices: the start menu, the live list of tables, the code, the history."""

    title: Text
    lines: tuple[Text, ...] = ()
    items: tuple[Action, ...] = ()
    prompt: Prompt | None = None
    busy: bool = False
    """Something is being looked for or waited for."""


@dataclass(frozen=True, slots=True)
class Chair:
    """Somebody in the lobby."""

    name: str
    notes: tuple[Text, ...] = ()
    """Such as "you", "host", "bot, hard", "accepted", "unreachable"."""
    me: bool = False
    bot: bool = False
    pair: int | None = None
    """0 or 1 in two against two."""
    evening_score: int | None = None
    """How often they have been the durnius this evening, once a deal has been played."""
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class Setting:
    """One of the rules. Only the host has choices, of which one may be `chosen`."""

    label: Text
    value: Text
    choices: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class Lobby:
    title: Text
    code: str | None
    """Six digits, or None if there is none to give."""
    addresses: tuple[str, ...]
    """What a friend can type after `durnius-p2p join`."""
    chairs: tuple[Chair, ...]
    """In seating order."""
    bench: tuple[Chair, ...]
    """Those who are here but have no seat."""
    settings: tuple[Setting, ...]
    """The host's; empty for the others."""
    rules: tuple[Text, ...]
    """The options in force, in plain words: what a player accepts."""
    status: Text
    listed: bool = True
    """The table is announced over mDNS, so `join` needs no address."""


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    cards: int = 0
    role: Literal["leader", "thrower", "defender", "taking", "out", "durnius", "none"] = "none"
    caption: Text = ""
    """The role in words ("defends", "leads for Ona"), or during a shuffle how far their proof is."""
    pair: int | None = None
    """0 or 1 in two against two."""
    bot: bool = False
    dealer: bool = False
    awaited: bool = False
    """The table is waiting for them."""
    unreachable: bool = False
    checked: bool = False
    """While shuffling: their proof has been checked here."""
    said: Text = ""
    """Their "pass" or "take", while it stands."""
    score: int = 0
    """How often they have been the durnius in this match."""
    evening_score: int | None = None
    """The same over the evening, from its second match on."""
    open_hand: tuple[Card, ...] | None = None
    """In a replay, or once a deal is over. It may be shorter than `cards`: the rest are unknown."""


@dataclass(frozen=True, slots=True)
class Play:
    """A way to play cards now. A card may have several: two cards to beat, or a beat and a transfer."""

    command: str
    label: Text
    kind: Literal["attack", "beat", "transfer", "queue"]
    """`queue` picks a throw-in before one's turn; sending it again unpicks it."""
    cards: tuple[Card, ...]
    """From the hand. Only a lead has several."""
    target: Card | None = None
    """The attacking card that a `beat` covers."""


@dataclass(frozen=True, slots=True)
class Board:
    """The card table. `take` and `pass` are among the scene's actions."""

    title: Text
    """Such as "Deal 2 of 5"."""
    deal: int
    players: tuple[Player, ...]
    """By seat. Seats are numbered clockwise."""
    me: int | None
    """None in a replay."""
    clockwise: bool
    phase: Literal["shuffling", "playing", "over"]
    status: Text
    """Whose turn it is and what for, or whom the table is waiting for and why."""
    seal: str = ""
    trump: Card | None = None
    """The card that set the trump suit, even after it is drawn. None while shuffling."""
    turned: tuple[Card, ...] = ()
    """The face-up cards still under the stock, from the bottom upwards."""
    stock: int = 0
    """Face-up cards included."""
    discard: int = 0
    table: tuple[Pair, ...] = ()
    """A bout's cards go to the player whose role is `taking`, and otherwise to the discard."""
    hand: tuple[Card, ...] = ()
    """Sorted, with trumps and jokers last."""
    my_turn: bool = False
    """The player has a real choice to make."""
    plays: tuple[Play, ...] = ()
    queued: Card | None = None
    hinted: tuple[Card, ...] = ()
    result: Text = ""
    """When the deal is over: who is the durnius."""
    verified: Text = ""
    """Once the deal has been opened and checked."""


@dataclass(frozen=True, slots=True)
class DealSummary:
    label: Text
    """Such as "Deal 3: Ona is the durnius"."""
    score: tuple[int, ...]
    """By seat, after this deal."""


@dataclass(frozen=True, slots=True)
class Replay:
    """A finished match with open hands. Besides the scene's actions it takes `deal N` and `move N`."""

    verdict: Literal["fair", "violation", "damaged", "unfinished"] | None
    """None for game records, which prove nothing."""
    headline: Text
    report: tuple[Text, ...]
    offence: tuple[Text, ...]
    """For a violation, the offending step."""
    names: tuple[str, ...]
    deals: tuple[DealSummary, ...]
    deal: int
    """From 1; 0 if there is none."""
    move: int
    """How many of the deal's moves have been made."""
    moves: tuple[Text, ...]
    board: Board | None


@dataclass(frozen=True, slots=True)
class Dialog:
    """Lies over the page until one of its actions is chosen. Escape chooses the last."""

    title: Text
    lines: tuple[Text, ...]
    actions: tuple[Action, ...]
    table: tuple[Pair, ...] = ()
    """Cards to show: the last bout."""
    alarm: bool = False
    """Somebody broke the rules, or something failed."""


Page: TypeAlias = Menu | Lobby | Board | Replay


@dataclass(frozen=True, slots=True)
class Scene:
    page: Page
    actions: tuple[Action, ...] = ()
    """What can be done on this page, most important first: at most about ten."""
    dialog: Dialog | None = None
    notice: Notice | None = None
    alert: bool = False
    """The player is wanted. Front ends ring, and change their title, when this turns true."""
    language: str = "en"
