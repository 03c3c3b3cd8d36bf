// The floor plan: where the seats, the stock, the bout and the hand go on a stage of a given size.
// Pure arithmetic in pixels. Points are centres, and `unit` scales everything that is not a card.
//
// There are three plans: "round", a table seen whole; "narrow", its middle strip with the stock and the
// discard half off the edges; and "rows", a line for each player, for open hands on a narrow stage.

import { clamp } from "../dom.js";

export const CARD_HEIGHT = 1.4;
const NARROW_BELOW = 700;

export function planRoom(board, width, height) {
  if (width >= NARROW_BELOW) return round(board, width, height);
  return board.me === null ? rows(board, width, height) : narrow(board, width, height);
}

/** Seats are numbered clockwise, so from the one at the bottom the others run left to right along the top. */
function seatsAround(board, bottom, placeOther) {
  const count = board.players.length;
  return board.players.map((_, seat) => {
    const steps = (seat - (board.me ?? 0) + count) % count;
    return steps === 0 ? { ...bottom, near: true } : placeOther(steps - 1, count - 1);
  });
}

/** As few rows as still show every card's corner. */
function handArea(board, x, span, floor, cardWidth) {
  const count = board.me === null ? board.players[0].cards : board.hand.length;
  const perRow = Math.floor((span - cardWidth) / (cardWidth * 0.25)) + 1;
  const rowCount = Math.max(1, Math.ceil(count / perRow));
  const rowStep = cardWidth * 0.68;
  const top = floor - cardWidth * CARD_HEIGHT - (rowCount - 1) * rowStep;
  return { x, span, top, rowCount, rowStep, cardWidth };
}

/** After a deal, the result may have the room of a hand that is no longer there. */
const emptyHanded = (board) => board.phase === "over" && board.me !== null && !board.players[board.me].cards;

const ARCS = [
  [0.5],
  [0.27, 0.73],
  [0.115, 0.5, 0.885],
  [0.1, 0.35, 0.65, 0.9],
  [0.095, 0.285, 0.5, 0.715, 0.905],
];

function round(board, stageWidth, height) {
  const unit = clamp(0.74, Math.min(stageWidth / 1180, height / 690), 1.7);
  const width = Math.min(stageWidth, 1400 * unit);
  const [left, middle] = [(stageWidth - width) / 2, stageWidth / 2];
  const felt = {
    left: left + 36 * unit,
    top: Math.max(42 * unit, 40),
    width: width - 72 * unit,
    height: height - 96 * unit,
  };
  felt.radius = Math.min(felt.height / 2, felt.width * 0.27);
  const onRim = (at, count) => {
    const x = left + clamp(114 * unit, width * ARCS[count - 1][at], width - 114 * unit);
    const intoBend = Math.max(0, Math.abs(x - middle) - (felt.width / 2 - felt.radius));
    const dip = felt.radius - Math.sqrt(felt.radius ** 2 - intoBend ** 2);
    return { x, y: felt.top - 4 * unit + dip * 1.25, span: Math.min(width / (count + 0.4), 420 * unit) };
  };
  const open = board.me === null;
  const hand = handArea(board, middle, width - 440 * unit, height - 14 * unit, (open ? 88 : 112) * unit);
  const controls = emptyHanded(board) ? height - 96 * unit : hand.top - 32 * unit;
  const [top, bottom] = [(open ? 186 : 142) * unit, controls - (open ? 44 : 62) * unit];
  const pileY = felt.top + felt.height * (open ? 0.54 : 0.5);
  return {
    plan: "round",
    unit,
    felt,
    hand,
    controls,
    seats: seatsAround(board, { x: left + 112 * unit, y: height - 62 * unit }, onRim),
    bout: {
      x: middle,
      y: (top + bottom) / 2,
      width: width - 530 * unit,
      height: bottom - top,
      cardWidth: 100 * unit,
    },
    stock: { x: left + 140 * unit, y: pileY, cardWidth: 80 * unit },
    discard: { x: left + width - 160 * unit, y: pileY, cardWidth: 80 * unit },
  };
}

function narrow(board, width, height) {
  const unit = clamp(1, Math.min(width / 400, height / 680), 1.35);
  const middle = width / 2;
  const inLine = (at, count) => {
    const span = Math.min((width - 4) / count, 150 * unit);
    const x = middle + (at - (count - 1) / 2) * span;
    return { x, y: (54 + 18 * ((x - middle) / middle) ** 2) * unit, span };
  };
  const cardWidth = (board.hand.length > 10 || height < 620 ? 68 : 84) * unit;
  const hand = handArea(board, middle, width - 24, height - 10, cardWidth);
  const controls = emptyHanded(board) ? height - 20 * unit : hand.top - 22 * unit;
  const [top, bottom] = [138 * unit, controls - 98 * unit];
  const y = (top + bottom) / 2;
  return {
    plan: "narrow",
    unit,
    felt: {
      left: -width * 0.3,
      top: 46 * unit,
      width: width * 1.6,
      height: height * 1.3,
      radius: width * 0.8,
    },
    hand,
    controls,
    seats: seatsAround(board, { x: 76 * unit, y: controls - 22 * unit }, inLine),
    ...middleStrip(width, y, bottom - top, unit),
  };
}

function middleStrip(width, y, height, unit) {
  return {
    bout: { x: width / 2 + 12 * unit, y, width: width - 104 * unit, height, cardWidth: 80 * unit },
    stock: { x: -2 * unit, y, cardWidth: 54 * unit },
    discard: { x: width + 4 * unit, y, cardWidth: 54 * unit },
  };
}

function rows(board, width, height) {
  const top = board.players.length * 60 + 12;
  return {
    plan: "rows",
    unit: 1,
    felt: { left: -30, top: -30, width: width + 60, height: height + 60, radius: 0 },
    hand: null,
    controls: height - 8,
    seats: board.players.map((_, seat) => ({ x: 72, y: 38 + seat * 60, span: width - 156 })),
    ...middleStrip(width, (top + height - 52) / 2, height - 52 - top, 1),
  };
}
