// Where every card lies. Each card of the deal is one sprite: `{ key, place, card, x, y, turn, width, z }`.
// A face is keyed by its card, so it is the same sprite wherever it goes; a back is keyed by its position.
// A place is "stock", "discard", "bout", "deck" (while shuffling), or the number of a seat.

import { CARD_HEIGHT } from "./room.js";

const DECK_THICKNESS = 18;
const DEGREES = 180 / Math.PI;

/** The same small disorder every time, between -1 and 1. */
const scatter = (seed) => Math.sin(seed * 12.9898 + 4.1);

const sprite = (place, at, card, pose) => ({
  key: card ?? `${place}:${at}`,
  place,
  at,
  card,
  turn: 0,
  ...pose,
});

export function layCards(board, room, slots) {
  if (board.phase === "shuffling") return deck(room);
  return [
    ...stock(board, room),
    ...discard(board, room),
    ...bout(board, slots),
    ...board.players.flatMap((player, seat) => held(board, player, seat, room)),
  ];
}

export const deckPose = ({ bout }) => ({ x: bout.x, y: bout.y, turn: 0, width: bout.cardWidth * 0.9 });

function deck(room) {
  const pose = deckPose(room);
  return Array.from({ length: DECK_THICKNESS }, (_, at) =>
    sprite("deck", at, null, { ...pose, y: pose.y - at * 0.6, z: 1 + at }),
  );
}

function stock({ stock: count, turned }, { stock: { x, y, cardWidth: width }, plan }) {
  // Turned a quarter clockwise, a card shows the corner that was its top left.
  const reach = width * (plan === "round" ? 0.62 : 0.5);
  const faces = turned.map((card, at) => {
    const below = turned.length - 1 - at;
    return sprite("stock", at, card, {
      x: x + reach,
      y: y - below * width * 0.26,
      turn: 90,
      width,
      z: 1 + at,
    });
  });
  const backs = Array.from({ length: Math.max(0, count - turned.length) }, (_, at) =>
    sprite("stock", at, null, { x: x - at * 0.22, y: y - at * 0.3, width, z: 5 + at, buried: at % 4 > 0 }),
  );
  return [...faces, ...backs];
}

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

/** Room for `count` pairs, in however many rows make the cards largest. */
export function boutSlots({ bout: area }, count) {
  const [across, down] = [1.48, CARD_HEIGHT + 0.3];
  const fit = (rows) =>
    Math.min(area.cardWidth, area.width / (Math.ceil(count / rows) * across), area.height / (rows * down));
  const rows = [2, 3].reduce((best, more) => (fit(more) > fit(best) * 1.08 ? more : best), 1);
  const [width, columns] = [fit(rows), Math.ceil(count / rows)];
  return Array.from({ length: count }, (_, at) => {
    const row = Math.floor(at / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: area.x + ((at % columns) - (inRow - 1) / 2) * width * across,
      y: area.y + (row - (rows - 1) / 2) * width * down,
      width,
    };
  });
}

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

function held(board, player, seat, room) {
  const known = seat === board.me && board.hand.length ? board.hand : (player.open_hand ?? []);
  const cards = [...known, ...Array(Math.max(0, player.cards - known.length)).fill(null)];
  const spot = room.seats[seat];
  const poses = spot.near ? inHand : room.plan === "rows" ? inRow : board.me === null ? laidOut : inFan;
  return cards.map((card, at) =>
    sprite(seat, card ? at : at - known.length, card, { z: 1 + at, ...poses(at, cards.length, spot, room) }),
  );
}

/** The row of card `at` when `count` cards share `rows` rows, and how far it is from the row's middle. */
function rowOf(at, count, rows) {
  const perRow = Math.ceil(count / rows);
  const row = Math.floor(at / perRow);
  return { row, perRow, offset: (at % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2 };
}

const spacing = (span, width, count, widest) =>
  Math.min(width * widest, (span - width) / Math.max(1, count - 1));

function inHand(at, count, _spot, { hand }) {
  const width = hand.cardWidth;
  const { row, perRow, offset } = rowOf(at, count, hand.rowCount);
  const step = spacing(hand.span, width, perRow, 0.66);
  const across = offset * step;
  // The arc sinks by about the same amount at its ends, however wide the hand.
  const radius = Math.max(width * 9, ((perRow - 1) * step) ** 2 / (width * 1.3));
  const y = hand.top + (width * CARD_HEIGHT) / 2 + row * hand.rowStep + across ** 2 / (2 * radius);
  return { x: hand.x + across, y: y - width * 0.08, turn: (across / radius) * DEGREES, width, z: 200 + at };
}

/** Another player's cards: hanging towards the table from their plate, or spread behind their face. */
function inFan(at, count, spot, { unit, plan }) {
  const [width, radius, drop, way] = plan === "round" ? [52, 112, -74, -1] : [25, 24, 2, 1];
  const angle =
    ((at - (count - 1) / 2) * Math.min(plan === "round" ? 7 : 14, (way > 0 ? 84 : 66) / count)) / DEGREES;
  return {
    x: spot.x + Math.sin(angle) * radius * unit,
    y: spot.y + (drop - way * Math.cos(angle) * radius) * unit,
    turn: way * angle * DEGREES,
    width: width * unit,
  };
}

function laidOut(at, count, spot, { unit }) {
  const width = 58 * unit;
  const rows = Math.ceil(count / (Math.floor((spot.span - width) / (width * 0.26)) + 1));
  const { row, perRow, offset } = rowOf(at, count, rows);
  const x = spot.x + offset * spacing(spot.span, width, perRow, 0.5);
  return { x, y: spot.y + 72 * unit + row * width * 0.5, width };
}

function inRow(at, count, spot) {
  const width = count > 15 ? 28 : 38;
  return { x: spot.x + 74 + width / 2 + at * spacing(spot.span, width, count, 0.75), y: spot.y, width };
}
