// Where every card lies. Each card of the deal is one sprite. A face is keyed by its card, so it is the
// same sprite wherever it goes; a back is keyed by its position.

/** @import { Board } from "wire" */
/** @import { HandArea, Point, Room, Spot } from "./room.js" */

import { CARD_HEIGHT, isOpenDeal, isReplay } from "./room.js";

/**
 * @typedef {Point & { width: number }} Slot
 * @typedef {Slot & { turn: number }} Pose
 * @typedef {"stock" | "discard" | "bout" | "deck" | number} Place A number is a seat; "deck" is while shuffling.
 * @typedef {Pose & { z: number, buried?: boolean, beating?: boolean, carried?: boolean }} Lie
 * @typedef {Lie & { key: string, place: Place, at: number, card: string | null }} Sprite
 */

const DECK_THICKNESS = 18;
const DEGREES = 180 / Math.PI;

/**
 * The same small disorder every time, between -1 and 1.
 * @param {number} seed
 */
const scatter = (seed) => Math.sin(seed * 12.9898 + 4.1);

/** @type {(place: Place, at: number, card: string | null, lie: Lie) => Sprite} */
const sprite = (place, at, card, lie) => ({ key: card ?? `${place}:${at}`, place, at, card, ...lie });

/**
 * @param {Board} board
 * @param {Room} room
 * @param {Slot[]} slots
 * @param {string[]} spread The hand, with cards that have only just left it: their places stay empty.
 */
export function layCards(board, room, slots, spread) {
  if (board.phase === "shuffling") return deck(room);
  return [
    ...stock(board, room),
    ...discard(board, room),
    ...bout(board, slots),
    ...board.players.flatMap((_, seat) =>
      seat === board.me ? mine(board, seat, room, spread) : held(board, seat, room),
    ),
  ];
}

/** @param {Room} room */
export const deckPose = ({ bout }) => ({
  x: bout.x,
  y: bout.y,
  turn: 0,
  width: Math.min(bout.cardWidth * 0.9, bout.height / 1.7),
});

/** @param {Room} room */
function deck(room) {
  const pose = deckPose(room);
  return Array.from({ length: DECK_THICKNESS }, (_, at) =>
    sprite("deck", at, null, { ...pose, y: pose.y - at * 0.6, z: 1 + at }),
  );
}

/**
 * The turned cards stand upright behind the stock, so that nobody has to read one sideways.
 * @param {Board} board
 * @param {Room} room
 */
function stock({ stock: count, turned }, { stock: { x, y, cardWidth: width }, plan }) {
  const faces = turned.map((card, at) => {
    const out = (0.66 + (turned.length - 1 - at) * 0.3) * width;
    const place =
      plan === "round" || plan === "low" ? { x: x - out, y, turn: -7 } : { x, y: y - out, turn: 0 };
    return sprite("stock", at, card, { ...place, width, z: 1 + at });
  });
  const backs = Array.from({ length: Math.max(0, count - turned.length) }, (_, at) =>
    sprite("stock", at, null, {
      x: x + (at * width) / 400,
      y: y + (at * width) / 600,
      turn: 0,
      width,
      z: 5 + at,
      buried: at % 4 > 0,
    }),
  );
  return [...faces, ...backs];
}

/**
 * @param {Board} board
 * @param {Room} room
 */
function discard({ discard: count }, { discard: { x, y, cardWidth: width } }) {
  return Array.from({ length: count }, (_, at) =>
    sprite("discard", at, null, {
      x: x + scatter(at * 3) * width * 0.12,
      y: y + scatter(at * 7 + 1) * width * 0.14,
      turn: scatter(at * at + 2) * 24,
      width,
      z: 1 + at,
      buried: at < count - 8,
    }),
  );
}

/**
 * Room for `count` pairs, in however many rows make the cards largest.
 * @param {Room} room
 * @param {number} count
 * @returns {Slot[]}
 */
export function boutSlots({ bout: area }, count) {
  const [across, down] = [1.48, CARD_HEIGHT + 0.3];
  /** @param {number} rows */
  const fit = (rows) =>
    Math.min(area.cardWidth, area.width / (Math.ceil(count / rows) * across), area.height / (rows * down));
  const rows = [2, 3].reduce((best, more) => (fit(more) > fit(best) * 1.08 ? more : best), 1);
  return Array.from({ length: count }, (_, at) => {
    const [width, { row, offset }] = [fit(rows), rowOf(at, count, rows)];
    return { x: area.x + offset * width * across, y: area.y + (row - (rows - 1) / 2) * width * down, width };
  });
}

/**
 * @param {Board} board
 * @param {Slot[]} slots
 */
function bout({ table }, slots) {
  return table.flatMap(([attack, defence], at) => {
    const { x, y, width } = slots[at];
    const under = {
      x: x - width * 0.15,
      y: y - width * 0.07,
      turn: -4 + scatter(at) * 1.5,
      width,
      z: 110 + at,
    };
    const over = {
      x: x + width * 0.17,
      y: y + width * 0.08,
      turn: 6 + scatter(at + 9) * 2,
      width,
      z: 120 + at,
    };
    const cards = [sprite("bout", at, attack, under)];
    return defence ? [...cards, sprite("bout", at, defence, { ...over, beating: true })] : cards;
  });
}

/** @type {(board: Board, seat: number, room: Room, spread: string[]) => Sprite[]} */
function mine(board, seat, { hand, plan }, spread) {
  if (!hand) return [];
  return board.hand.map((card, at) =>
    sprite(seat, at, card, {
      z: 200 + at,
      ...inHand(spread.indexOf(card), spread.length, hand, plan === "round"),
    }),
  );
}

/** @type {(board: Board, seat: number, room: Room) => Sprite[]} */
function held(board, seat, room) {
  const player = board.players[seat];
  const known = player.open_hand ?? [];
  const cards = [...known, ...Array(Math.max(0, player.cards - known.length)).fill(null)];
  const open = { round: laidOut, narrow: belowSeat, low: besideSeat, rows: inRow }[room.plan];
  const pose = isReplay(board) || isOpenDeal(board) ? open : inFan;
  return cards.map((card, at) =>
    sprite(seat, card ? at : at - known.length, card, {
      z: 1 + at,
      ...pose(at, cards.length, room.seats[seat], room),
    }),
  );
}

/**
 * The row of card `at` when `count` cards share `rows` rows, and how far it is from the row's middle.
 * @type {(at: number, count: number, rows: number) => { row: number, perRow: number, offset: number }}
 */
function rowOf(at, count, rows) {
  const perRow = Math.ceil(count / rows);
  const row = Math.floor(at / perRow);
  return { row, perRow, offset: (at % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2 };
}

/** @type {(span: number, width: number, count: number, widest: number) => number} */
const spacing = (span, width, count, widest) =>
  Math.min(width * widest, (span - width) / Math.max(1, count - 1));

/** @type {(at: number, count: number, hand: HandArea, roomy: boolean) => Pose} */
function inHand(at, count, hand, roomy) {
  const width = hand.cardWidth;
  const { row, perRow, offset } = rowOf(at, count, hand.rowCount);
  const step = spacing(hand.span, width, perRow, roomy ? 0.68 : 0.8);
  const across = offset * step;
  // One row is an arc, whose ends sink by about the same amount however wide it is. Several lie flat.
  const sink = hand.rowCount > 1 ? 0 : width * (roomy ? 0.16 : 0.06);
  const bend = (2 * sink) / Math.max(width * 1.7, ((perRow - 1) * step) / 2) ** 2;
  const y = hand.top + (width * CARD_HEIGHT) / 2 + row * hand.rowStep + (bend * across ** 2) / 2 - sink * 1.3;
  return { x: hand.x + across, y, turn: bend * across * DEGREES, width };
}

/** @typedef {(at: number, count: number, spot: Spot, room: Room) => Pose} Holding */

/** Each fan's cards turn about a point that lies `pivot` from the seat towards the middle of the table. */
const FANS = {
  round: { width: 52, radius: 112, pivot: -72, step: 7, spread: 66 },
  low: { width: 24, radius: 80, pivot: -64, step: 6, spread: 50 },
  narrow: { width: 22, radius: -17, pivot: 0, step: 15, spread: 84 },
};

/**
 * Another player's cards: hanging towards the table from their plate, or spread behind their face.
 * @type {Holding}
 */
function inFan(at, count, spot, { unit, plan }) {
  const { width, radius, pivot, step, spread } = FANS[/** @type {keyof typeof FANS} */ (plan)];
  const inward = spot.side === "bottom" && plan !== "narrow" ? -1 : 1;
  const angle = ((at - (count - 1) / 2) * Math.min(step, spread / count)) / DEGREES;
  return {
    x: spot.x + Math.sin(angle) * Math.abs(radius) * unit,
    y: spot.y + inward * (pivot + Math.cos(angle) * radius) * unit,
    turn: -Math.sign(radius) * inward * angle * DEGREES,
    width: width * unit,
  };
}

/** @type {Holding} */
function laidOut(at, count, spot, { unit }) {
  const [width, span] = [56 * unit, spot.span - 12 * unit];
  const rows = Math.ceil(count / (Math.floor((span - width) / (width * 0.27)) + 1));
  const { row, perRow, offset } = rowOf(at, count, rows);
  const down = spot.side === "top" ? 70 * unit : -78 * unit - (rows - 1) * width * 0.52;
  return {
    x: spot.x + offset * spacing(span, width, perRow, 0.5),
    y: spot.y + down + row * width * 0.52,
    turn: 0,
    width,
  };
}

/** @type {Holding} */
function inRow(at, count, spot, { seats }) {
  const height = Math.abs(seats[1].y - seats[0].y) || 56;
  const width = Math.min((height - 3) / CARD_HEIGHT, spot.span / (1 + count * 0.28));
  return {
    x: spot.x + 66 + width / 2 + at * spacing(spot.span, width, count, 0.8),
    y: spot.y,
    turn: 0,
    width,
  };
}

/** @type {Holding} */
function belowSeat(at, count, spot, room) {
  const width = 42 * room.unit;
  const across = (at - (count - 1) / 2) * spacing(room.width - 24, width, count, 0.8);
  return { x: spot.x + across, y: spot.y + 84 * room.unit, turn: 0, width };
}

/** @type {Holding} */
function besideSeat(at, count, spot, room) {
  const [width, left] = [36 * room.unit, spot.x + spot.span / 2 + 4];
  const across = at * spacing(room.width - 54 - left, width, count, 0.8);
  return { x: left + width / 2 + across, y: spot.y + 3 * room.unit, turn: 0, width };
}
