// Making cards move. The program sends pictures, not moves, and may skip some, so motion is worked out by
// comparing two layouts: a sprite in both slides, and each new sprite flies from one that has vanished,
// turning over on the way if it must. A wrong guess costs nothing: the card lands where the scene says.

/** @import { Board } from "wire" */
/** @import { Point } from "./room.js" */
/** @import { Place, Pose, Sprite } from "./sprites.js" */

import { cardArt } from "../art/deck.js";
import { rustle } from "../sound.js";
import { CARD_HEIGHT } from "./room.js";

/**
 * @typedef {{ board: Board, sprites: Sprite[] }} Layout
 * @typedef {{ sprite: Sprite, from: Pose & { place: Place, card: string | null }, delay: number }} Journey
 */

const FLIGHT_MILLISECONDS = 380;
const SLIDE_MILLISECONDS = 240;
const STAGGER_MILLISECONDS = 45;
const LIE = /** @type {const} */ (["key", "x", "y", "turn", "width"]);
const EASING = "cubic-bezier(.25,.7,.25,1)";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {WeakMap<Element, Animation>} */
const turning = new WeakMap();

/** @type {(pose: Point & { turn: number }, width: number, scale?: number) => string} */
export function transformOf({ x, y, turn }, width, scale = 1) {
  const [left, top] = [x - width / 2, y - (width * CARD_HEIGHT) / 2].map((length) => length.toFixed(1));
  return `translate(${left}px,${top}px) rotate(${turn.toFixed(2)}deg) scale(${scale})`;
}

/**
 * Where a sprite is at this instant, which in mid-flight or in a drag is not where it was put.
 * @type {(sprite: Sprite, element: HTMLElement | null) => Sprite}
 */
export function caught(sprite, element) {
  if (!element || !(sprite.carried || element.getAnimations().length)) return sprite;
  const { a, b, e, f } = new DOMMatrix(getComputedStyle(element).transform);
  const [x, y] = [e + sprite.width / 2, f + (sprite.width * CARD_HEIGHT) / 2];
  return {
    ...sprite,
    x,
    y,
    turn: (Math.atan2(b, a) * 180) / Math.PI,
    width: sprite.width * Math.hypot(a, b),
  };
}

/** @param {Place} place */
const isSeat = (place) => typeof place === "number";

/**
 * Tests for where a new sprite came from, likeliest first.
 * @type {(sprite: Sprite, before: Board, after: Board) => ((old: Sprite) => boolean)[]}
 */
function likelyOrigins(sprite, before, after) {
  /** @type {(place: Place) => (old: Sprite) => boolean} */
  const from = (place) => (old) => old.place === place;
  /** @param {Sprite} old */
  const fromSeat = (old) => isSeat(old.place);
  /** @param {number} seat */
  const defends = (seat) => [before, after].some((board) => board.players[seat].role === "defender");
  if (sprite.place === "bout") {
    return [
      (old) => isSeat(old.place) && defends(old.place) === Boolean(sprite.beating),
      fromSeat,
      from("discard"),
    ];
  }
  if (sprite.place === "discard") return [from("bout"), fromSeat];
  if (!isSeat(sprite.place)) return [() => true];
  const took = !sprite.card && before.players[sprite.place].role === "taking";
  return [from(sprite.place), from(took ? "bout" : "stock"), from("stock"), from("bout"), from("discard")];
}

/**
 * One for each sprite that moved between two layouts.
 * @type {(before: Layout, after: Layout, whereNow: (sprite: Sprite) => Sprite) => Journey[]}
 */
export function journeys(before, after, whereNow) {
  const earlier = new Map(before.sprites.map((sprite) => [sprite.key, sprite]));
  const kept = new Set(after.sprites.map((sprite) => sprite.key));
  const vanished = before.sprites.filter((sprite) => !kept.has(sprite.key)).reverse();
  /** @param {Sprite} sprite */
  const origin = (sprite) => {
    const test = likelyOrigins(sprite, before.board, after.board).find((each) => vanished.some(each));
    return test && vanished.splice(vanished.findIndex(test), 1)[0];
  };
  /** @type {Journey[]} */
  const found = [];
  for (const sprite of after.sprites) {
    const old = earlier.get(sprite.key) ?? origin(sprite);
    const moved = old && LIE.some((field) => old[field] !== sprite[field]);
    if (moved) found.push({ sprite, from: whereNow(old), delay: 0 });
  }
  // The table is cleared first, and then the players draw, one card after another.
  const cleared = found.filter(({ from, sprite }) => from.place === "bout" && sprite.place !== "bout");
  const drawn = found.filter(({ from, sprite }) => from.place === "stock" && isSeat(sprite.place));
  for (const [at, journey] of cleared.entries()) journey.delay = (at * STAGGER_MILLISECONDS) / 3;
  for (const [at, journey] of drawn.entries())
    journey.delay = (cleared.length ? 220 : 0) + at * STAGGER_MILLISECONDS;
  return found;
}

/**
 * A new deal: every card leaves the deck, going round the table.
 * @type {(layout: Layout, deck: Pose) => Journey[]}
 */
export function dealing({ sprites, board }, deck) {
  const seats = board.players.length;
  const beat = (STAGGER_MILLISECONDS * 3) / seats;
  return sprites.map((sprite) => ({
    sprite,
    from: { ...deck, place: "deck", card: null },
    delay: beat * (isSeat(sprite.place) ? Math.min(sprite.at, 5) * seats + sprite.place : 5 * seats),
  }));
}

/** @param {Journey[]} flights */
export function soundOf(flights) {
  const travels = flights.filter(({ from, sprite }) => from.place !== sprite.place);
  if (travels.some(({ sprite }) => sprite.place === "bout")) rustle("place", 0.12);
  if (travels.some(({ from }) => from.place === "bout")) rustle("sweep", 0);
  const drawn = travels.filter(({ from }) => from.place === "stock" || from.place === "deck");
  for (const delay of new Set(drawn.map(({ delay }) => Math.round(delay / 90) * 0.09))) rustle("draw", delay);
}

/** @type {(element: HTMLElement | null, journey: Journey) => void} */
export function fly(element, { sprite, from, delay }) {
  if (!element || stillness.matches) return;
  const duration = from.place === sprite.place ? SLIDE_MILLISECONDS : FLIGHT_MILLISECONDS;
  for (const running of element.getAnimations()) running.cancel();
  turning.get(element)?.cancel();
  element.animate(
    {
      transform: [
        transformOf(from, sprite.width, from.width / sprite.width),
        transformOf(sprite, sprite.width),
      ],
    },
    { duration, delay, easing: EASING, fill: "backwards" },
  );
  if (from.card === sprite.card) return;
  const [first, second] = [cardArt(from.card), cardArt(sprite.card)];
  const turn = element.children[0].animate(
    [
      { scale: "1 1", backgroundImage: first },
      { scale: "0 1", backgroundImage: first, offset: 0.5 },
      { scale: "0 1", backgroundImage: second, offset: 0.5 },
      { scale: "1 1", backgroundImage: second },
    ],
    { duration: duration * 0.6, delay, fill: "backwards" },
  );
  turning.set(element, turn);
}
