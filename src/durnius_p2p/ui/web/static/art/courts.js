// The people on the cards, on a card 200 by 280. A court figure is drawn down to the sash at y = 140,
// back to front, and repeated upside down. Each suit has its own colours, looks and things to hold;
// the red suits dress warm and the black suits cool, so that a glance at the picture never misleads.

import { BLACK, bothSides, bothWays, GOLD, PAPER, pip, RED } from "./marks.js";

const LINE = "#33242b";
const SKIN = "#fbdcbc";
const STEEL = "#d5dde4";
const AMBER = "#f29a1d";
const LEAF = "#3f8b57";

/** @typedef {"H" | "D" | "S" | "C"} Suit */
/** @typedef {{ robe: string, trim: string, wash: string, hair: Record<string, string> }} House */
/** @typedef {(suit: Suit, house: House, hair: string) => string[]} Figure */

/** @type {Record<string, House>} */
const HOUSES = {
  H: {
    robe: "#c9303c",
    trim: "#7d1830",
    wash: "#fbe9df",
    hair: { K: "#f3eee4", Q: "#f0c25a", J: "#c98a3c" },
  },
  D: {
    robe: "#e2701f",
    trim: "#b02430",
    wash: "#fcefd3",
    hair: { K: "#b9592a", Q: "#a8431f", J: "#edc05c" },
  },
  S: {
    robe: "#2f4f8f",
    trim: "#1c2748",
    wash: "#e4ebf5",
    hair: { K: "#aeb4bf", Q: "#2e2936", J: "#3d3138" },
  },
  C: {
    robe: "#25796a",
    trim: "#174240",
    wash: "#e3f0e6",
    hair: { K: "#5c4030", Q: "#7a4b2c", J: "#8a5a33" },
  },
};

/** @type {(d: string, fill: string) => string} */
const shape = (d, fill) => `<path d="${d}" fill="${fill}"/>`;
/** @type {(d: string, colour?: string, width?: number) => string} */
const line = (d, colour = LINE, width = 1.5) =>
  `<path d="${d}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;
/** @type {(x: number, y: number, r: number, fill: string) => string} */
const ball = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
/** @type {(x: number, y: number, r: number, fill: string) => string} */
const dot = (x, y, r, fill) => `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}" stroke="none"/>`;
/** @type {(d: string, colour: string) => string} */
const staff = (d, colour) => line(d, LINE, 6) + line(d, colour, 3.2);

/** @type {Record<string, string>} */
const BROWS = {
  H: "M84 66Q90 62 96 65",
  D: "M84 65Q90 60 96 64",
  S: "M84 63Q91 63 96 67",
  C: "M84 66Q89 63 96 64",
};

/** @type {(suit: string, glance: number) => string} */
function face(suit, glance) {
  /** @type {(x: number) => string} */
  const eye = (x) =>
    `<path d="M${x - 5.5} 72Q${x} 66.5 ${x + 5.5} 72Q${x} 76 ${x - 5.5} 72Z" fill="#fff" stroke-width="1.1"/>
     ${dot(x + glance, 71.5, 2.4, LINE)}`;
  return (
    shape("M79 62C79 42 121 42 121 62V74C121 91 110 100 100 100S79 91 79 74Z", SKIN) +
    bothSides(dot(86.5, 82, 4.2, "#f5b199") + line(BROWS[suit], LINE, 1.8)) +
    eye(90) +
    eye(110) +
    line("M101 72L103.5 82Q101 84 98 83", LINE, 1.2)
  );
}

const SHOULDERS = "M30 140C32 116 52 106 84 99H116C148 106 168 116 170 140Z";
const FIST = `<rect x="147" y="108" width="18" height="16" rx="6" fill="${SKIN}"/>
  ${line("M156 113.5H164M156 118.5H164", LINE, 1)}`;

const SWORD =
  shape("M156 22L162 34V100H150V34Z", STEEL) +
  line("M156 34V98", "#8e9aa8", 1.2) +
  staff("M143 103H169", GOLD);
const SCEPTRE = staff("M156 56V130", GOLD) + ball(156, 52, 9, GOLD) + staff("M149 66H163", GOLD);
const AXE =
  staff("M153 28V130", "#9b6a3c") + shape("M155 40Q163 40 168 31C177 43 177 57 168 68Q163 58 155 58Z", STEEL);
const SPEAR =
  staff("M156 50V130", "#9b6a3c") + shape("M156 21C165 36 165 45 156 54C147 45 147 36 156 21Z", STEEL);
const STEM =
  staff("M156 128C153 104 160 88 156 66", LEAF) +
  shape("M157 102C159 90 165 84 173 82C173 93 167 100 157 102Z", LEAF);

/** @type {(colour: string) => string} */
const tulip = (colour) =>
  STEM + shape("M143 42L151 49L156 37L161 49L169 42C172 62 165 70 156 70S140 62 143 42Z", colour);

/** @type {(colour: string) => string} */
function daisy(colour) {
  /** @type {(turn: number) => string} */
  const petal = (turn) =>
    `<ellipse cx="156" cy="46" rx="4.6" ry="7.5" fill="${colour}" transform="rotate(${turn} 156 56)"/>`;
  return STEM + [0, 45, 90, 135, 180, 225, 270, 315].map(petal).join("") + ball(156, 56, 5.5, GOLD);
}

/** @type {Record<string, string>} */
const BEARDS = {
  H: "M78 72C74 100 84 118 100 120C116 118 126 100 122 72C119 86 110 85 100 85S81 86 78 72Z",
  D: "M78 72C75 94 80 112 89 121L100 111L111 121C120 112 125 94 122 72C119 86 110 85 100 85S81 86 78 72Z",
  S: "M78 72C76 98 88 112 100 129C112 112 124 98 122 72C119 86 110 85 100 85S81 86 78 72Z",
  C: "M78 72C75 90 77 104 82 114Q100 120 118 114C123 104 125 90 122 72C119 86 110 85 100 85S81 86 78 72Z",
};

/** @type {Figure} */
function king(suit, { robe, trim }, hair) {
  const ermine = [
    [62, 115],
    [73, 110],
    [74, 123],
    [84, 130],
  ].map(([x, y]) => pip("S", x, y, 6, LINE));
  const held = {
    H: SCEPTRE + pip("H", 156, 35, 17, RED),
    D: AXE,
    S: SWORD,
    C: SCEPTRE + pip("C", 156, 35, 18, BLACK),
  };
  return [
    shape(SHOULDERS, robe),
    shape("M84 100H116L112 140H88Z", trim),
    bothSides(line("M40 136Q43 124 52 119", GOLD, 2.5)),
    bothSides(shape("M84 98C70 100 58 104 50 110C58 126 72 136 94 140Z", PAPER) + ermine.join("")),
    bothSides(shape("M82 52C68 58 73 74 69 84C65 96 76 102 86 96Z", hair)),
    face(suit, 1.4),
    shape(BEARDS[suit], hair),
    line("M92 101Q92 107 95 111M108 101Q108 107 105 111M100 102V108", LINE, 0.9),
    shape("M95 92Q100 98 105 92Z", "#b8474a"),
    bothSides(shape("M100 85C93 82 89 91 80 87C84 97 96 95 100 89Z", hair)),
    shape("M78 50C76 24 124 24 122 50Z", trim),
    shape("M77 54L70 29L87 41L100 24L113 41L130 29L123 54Z", GOLD),
    bothSides(ball(70, 28, 3.4, PAPER)) + ball(100, 23, 3.4, PAPER),
    shape("M76 50Q100 45 124 50L123 59Q100 54 77 59Z", GOLD),
    bothSides(dot(86, 53, 2.2, robe)) + dot(100, 52, 2.6, robe) + pip("D", 100, 39, 10, robe),
    held[suit] + FIST,
  ];
}

/** @type {Figure} */
function queen(suit, { robe, trim }, hair) {
  const plait = [88, 98, 108, 118, 127].map(
    (y, at) => `<ellipse cx="${76 - at * 1.5}" cy="${y}" rx="${7.5 - at * 0.5}" ry="7" fill="${hair}"/>`,
  );
  const loose = shape("M82 50C62 60 72 80 63 96C56 110 66 122 80 116C88 110 90 100 90 90Z", hair);
  const plaited = "HC".includes(suit);
  const beads = [
    [88, 108],
    [91, 112.5],
    [95, 115.5],
  ].map(([x, y]) => dot(x, y, 2.7, AMBER));
  const held = { H: tulip(RED), D: daisy("#e2701f"), S: tulip("#5a4a9c"), C: daisy(PAPER) };
  const crown = plaited
    ? shape("M76 58C66 40 82 30 100 20C118 30 134 40 124 58Q100 42 76 58Z", robe) +
      line("M80 50C77 41 87 35 100 27C113 35 123 41 120 50", GOLD, 2.4) +
      bothSides(dot(88, 43, 2.2, PAPER)) +
      pip("D", 100, 39, 13, GOLD)
    : shape("M80 53L73 33L85 41L89 28L95 38L100 23L105 38L111 28L115 41L127 33L120 53Q100 43 80 53Z", GOLD) +
      bothSides(ball(73, 32, 2.6, PAPER) + ball(89, 27, 2.6, PAPER)) +
      ball(100, 22, 2.8, PAPER) +
      dot(100, 42.5, 2.8, robe);
  return [
    shape("M73 84C62 34 138 34 127 84L116 104H84Z", hair),
    shape("M34 140C32 116 54 108 86 104H114C146 108 168 116 166 140Z", robe),
    bothSides(line("M44 136Q45 124 54 118M55 138Q55 128 61 121", trim, 2.5)),
    shape("M72 107C74 142 126 142 128 107L110 103H90Z", PAPER),
    shape("M92 94V101Q89 105 81 106C84 130 116 130 119 106Q111 105 108 101V94Z", SKIN),
    bothSides(beads.join("")) + ball(100, 118, 3.8, AMBER),
    bothSides(
      plaited ? plait.reverse().join("") : loose + line("M73 80Q74 92 69 102Q68 109 73 111", LINE, 0.9),
    ),
    face(suit, -1.2),
    bothSides(line("M84.5 72L82 69.5", LINE, 1.3) + ball(78, 85, 2.6, GOLD)),
    `<path d="M94 90Q97 87 100 89Q103 87 106 90Q100 96 94 90Z" fill="${RED}" stroke="none"/>`,
    bothSides(shape("M100 46C84 42 72 56 78 78C81 64 94 62 100 52Z", hair)),
    crown,
    held[suit] + FIST,
  ];
}

/** @type {Figure} */
function jack(suit, { robe, trim }, hair) {
  const held = {
    H: SPEAR + shape("M158 58H176L170 65L176 72H158Z", RED),
    D: SWORD,
    S: SPEAR + shape("M158 58Q164 60 169 54Q176 66 169 78Q164 71 158 72Z", STEEL),
    C: AXE,
  };
  const moustache = bothSides(shape("M100 86Q93 84 87 87Q84 87 83 84Q86 93 100 88Z", hair));
  return [
    shape(SHOULDERS, robe),
    bothSides(line("M41 138Q42 125 49 117M53 138Q53 122 60 112", GOLD, 4)),
    shape("M68 103L84 99H116L132 103L126 140H74Z", trim),
    line("M94 118L106 124L94 130M106 118L94 124L106 130", GOLD, 1.6),
    shape("M91 92H109V104L100 112L91 104Z", SKIN),
    bothSides(shape("M90 98L100 112L86 120L76 102Z", PAPER)),
    bothSides(shape("M82 52C70 58 74 72 70 82C68 93 80 96 87 90Z", hair)),
    face(suit, 2),
    "SD".includes(suit) ? moustache + line("M96 93Q101 95 105 92") : line("M93 89Q101 95 108 88"),
    shape("M78 70C76 54 84 48 100 48S124 54 122 70Q118 60 112 57Q96 64 85 58Q80 62 78 70Z", hair),
    shape("M108 42C108 26 124 17 144 21C139 24 140 27 135 29L138 31C131 38 122 42 108 42Z", PAPER),
    line("M110 41Q120 27 136 23", LINE, 0.9),
    shape("M77 55C56 50 64 30 94 29C116 28 136 40 123 53Z", robe),
    shape("M76 51Q100 42 124 48L123 56Q100 50 78 59Z", trim),
    ball(113, 47, 5, GOLD),
    held[suit] + FIST,
  ];
}

/** @type {Record<string, Figure>} */
const FIGURES = { K: king, Q: queen, J: jack };

// The corners are left free for the index.
const FRAME =
  "M58 14H178Q186 14 186 22V178Q186 184 180 184H156Q150 184 150 190V258Q150 266 142 266H22" +
  "Q14 266 14 258V102Q14 96 20 96H44Q50 96 50 90V22Q50 14 58 14Z";

/** @type {(card: string) => string} */
export function court([rank, suit]) {
  const house = HOUSES[suit];
  const figure = FIGURES[rank](/** @type {Suit} */ (suit), house, house.hair[rank]).join("");
  const weave = Array.from({ length: 11 }, (_, at) => pip("D", 25 + at * 15, 140, 11, at % 2 ? GOLD : PAPER));
  return `<path d="${FRAME}" fill="${house.wash}" stroke="#c9a24e" stroke-width="1.6"/>
    <g stroke="${LINE}" stroke-width="1.5">${bothWays(figure)}
    ${shape("M14 132H186V148H14Z", house.trim)}</g>${weave.join("")}`;
}

/**
 * The fool's cap, which fills x 44 to 156 and y 0 to 68. The jokers wear it, and so does the durnius.
 * @type {(one: string, other: string) => string}
 */
export function cap(one, other) {
  return `<g stroke="${LINE}" stroke-width="1.5">
    ${shape("M86 58C84 34 92 16 108 9C106 26 116 38 114 58Z", other)}
    ${bothSides(shape("M78 62C74 46 64 38 52 44C54 18 92 20 100 58Z", one) + ball(51, 48, 5.5, GOLD))}
    ${ball(110, 8, 5.5, GOLD)}${shape("M75 56Q100 47 125 56L123 66Q100 58 77 66Z", GOLD)}</g>
    ${[86, 100, 114].map((x) => pip("D", x, x === 100 ? 57 : 58, 7, one)).join("")}`;
}

/** @type {(card: string) => string} */
export function joker(card) {
  const [one, other, wash, suits] =
    card === "XR" ? [RED, AMBER, HOUSES.H.wash, "HD"] : ["#262c45", "#5f7fbd", HOUSES.S.wash, "SC"];
  const ink = card === "XR" ? RED : BLACK;
  const collar =
    shape("M88 96L58 108L76 113L72 132L92 120L100 100Z", other) +
    ball(57, 109, 4, GOLD) +
    ball(71, 133, 4, GOLD);
  return `<circle cx="100" cy="146" r="76" fill="${wash}" stroke="#c9a24e" stroke-width="1.6"/>
    <g transform="translate(-32 34) scale(1.32)"><g stroke="${LINE}" stroke-width="1.3">
    ${bothSides(collar + ball(78, 76, 5, SKIN))}
    ${shape("M86 98H114L110 120L100 140L90 120Z", one)}${ball(100, 141, 4, GOLD)}
    ${face("D", card === "XR" ? 2 : -2)}${shape("M88 86Q100 91 112 86Q108 97 100 97T88 86Z", "#fff")}
    ${ball(100, 80, 4, one)}</g><g transform="translate(0 -6)">${cap(one, other)}</g></g>
    ${pip(suits[0], 82, 248, 24, ink)}${pip(suits[1], 118, 248, 24, ink)}`;
}
