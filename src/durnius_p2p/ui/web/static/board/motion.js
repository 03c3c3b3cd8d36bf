// Making cards move. The program sends pictures, not moves, and may skip some, so motion is worked out by
// comparing two layouts: a sprite in both slides, and each new sprite flies from one that has vanished,
// turning over on the way if it must. A wrong guess costs nothing: the card lands where the scene says.

import { cardArt } from "../art/deck.js";
import { CARD_HEIGHT } from "./room.js";

const FLIGHT_MILLISECONDS = 380;
const SLIDE_MILLISECONDS = 240;
const STAGGER_MILLISECONDS = 45;
const EASING = "cubic-bezier(.25,.7,.25,1)";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const turning = new WeakMap();

export function transformOf({ x, y, turn }, width, scale = 1) {
  const [left, top] = [x - width / 2, y - (width * CARD_HEIGHT) / 2].map((length) => length.toFixed(1));
  return `translate(${left}px,${top}px) rotate(${turn.toFixed(2)}deg) scale(${scale})`;
}

/** Where a sprite is at this instant, which in mid-flight is not where it belongs. */
export function caught(sprite, element) {
  if (!element?.getAnimations().length) return sprite;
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

const isSeat = (place) => typeof place === "number";

/** Tests for where a new sprite came from, likeliest first. */
function likelyOrigins(sprite, before, after) {
  const from = (place) => (old) => old.place === place;
  const fromSeat = (old) => isSeat(old.place);
  const defends = (seat) => [before, after].some((board) => board.players[seat].role === "defender");
  if (sprite.place === "bout") {
    return [
      (old) => fromSeat(old) && defends(old.place) === Boolean(sprite.beating),
      fromSeat,
      from("discard"),
    ];
  }
  if (sprite.place === "discard") return [from("bout"), fromSeat];
  if (!isSeat(sprite.place)) return [() => true];
  const took = !sprite.card && before.players[sprite.place].role === "taking";
  return [from(sprite.place), from(took ? "bout" : "stock"), from("stock"), from("bout"), from("discard")];
}

/** `{ sprite, from, delay }` for each sprite that moved between two `{ board, sprites }`. */
export function journeys(before, after, whereNow) {
  const earlier = new Map(before.sprites.map((sprite) => [sprite.key, sprite]));
  const kept = new Set(after.sprites.map((sprite) => sprite.key));
  const vanished = before.sprites.filter((sprite) => !kept.has(sprite.key)).reverse();
  const origin = (sprite) => {
    const test = likelyOrigins(sprite, before.board, after.board).find((each) => vanished.some(each));
    return test && vanished.splice(vanished.findIndex(test), 1)[0];
  };
  const found = [];
  for (const sprite of after.sprites) {
    const old = earlier.get(sprite.key) ?? origin(sprite);
    const moved = old && ["key", "x", "y", "turn", "width"].some((field) => old[field] !== sprite[field]);
    if (moved) found.push({ sprite, from: whereNow(old), delay: 0 });
  }
  // The table is cleared first, and then the players draw, one card after another.
  const cleared = found.filter(({ from, sprite }) => from.place === "bout" && sprite.place !== "bout");
  const drawn = found.filter(({ from, sprite }) => from.place === "stock" && isSeat(sprite.place));
  cleared.forEach((journey, at) => (journey.delay = (at * STAGGER_MILLISECONDS) / 3));
  drawn.forEach((journey, at) => (journey.delay = (cleared.length ? 220 : 0) + at * STAGGER_MILLISECONDS));
  return found;
}

/** A new deal: every card leaves the deck, going round the table. */
export function dealing({ sprites, board }, deck) {
  const seats = board.players.length;
  const beat = (STAGGER_MILLISECONDS * 3) / seats;
  return sprites.map((sprite) => ({
    sprite,
    from: { ...deck, place: "deck", card: null },
    delay: beat * (isSeat(sprite.place) ? Math.min(sprite.at, 5) * seats + sprite.place : 5 * seats),
  }));
}

export function fly(element, { sprite, from, delay }) {
  if (stillness.matches) return;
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
  const turn = element.firstChild.animate(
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
