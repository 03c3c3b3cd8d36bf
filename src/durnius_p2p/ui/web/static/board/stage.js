// Drawing a Board, in play and in a replay. `room` says where things go, `sprites` where each card lies,
// and `motion` how it got there; this puts the elements in the document. `hand` is null in a replay.

import { cardArt, suitArt } from "../art/deck.js";
import { h, patch } from "../dom.js";
import { icon } from "../icons.js";
import { button, keyCap, spinner } from "../widgets.js";
import { pairName, word } from "../words.js";
import { caught, dealing, fly, journeys, transformOf } from "./motion.js";
import { result } from "./result.js";
import { planRoom } from "./room.js";
import { seats } from "./seats.js";
import { boutSlots, deckPose, layCards } from "./sprites.js";

const at = ({ x, y }) => `left:${x}px;top:${y}px`;

export class Stage {
  #element;
  #hand;
  #board = null;
  #actions = [];
  #drawn = null;

  constructor(element, hand) {
    this.#element = element;
    this.#hand = hand;
  }

  show(board, actions) {
    this.#board = board;
    this.#actions = actions;
    this.redraw();
  }

  redraw() {
    const [board, element, hand] = [this.#board, this.#element, this.#hand];
    const size = [element.clientWidth, element.clientHeight];
    const room = planRoom(board, ...size);
    const mayTransfer = board.plays.some((play) => play.kind === "transfer");
    const slots = boutSlots(room, board.table.length + Number(mayTransfer));
    const sprites = layCards(board, room, slots).map((sprite) => hand?.carry(sprite) ?? sprite);
    const now = { board, sprites, size: String(size) };
    const flights = this.#flights(now, room);
    this.#drawn = now;

    element.dataset.plan = room.plan;
    element.dataset.phase = board.phase;
    element.classList.toggle("my-turn", board.my_turn);
    element.style.setProperty("--unit", `${room.unit}px`);
    const mine = sprites.filter((sprite) => hand && sprite.place === board.me && sprite.card);
    const inBout = sprites.filter((sprite) => sprite.place === "bout");
    const others = sprites.filter((sprite) => !mine.includes(sprite) && !inBout.includes(sprite));
    const restoreFocus = hand?.watchFocus();
    patch(
      element,
      felt(board, room),
      seats(board, room),
      piles(board, room),
      layer(
        "others",
        { "aria-hidden": "true" },
        others.map((sprite) => card("div", sprite)),
      ),
      layer(
        "bout",
        { role: "group", "aria-label": word("bout") },
        inBout.map((sprite) => card("div", sprite, this.#boutAttributes(sprite))),
        mayTransfer && transferSlot(slots.at(-1), hand.aimsAt("transfer")),
      ),
      hand && board.phase === "over" && result(board, room),
      hand &&
        layer(
          "hand",
          { role: "toolbar", "aria-label": word("hand") },
          mine.map((sprite) => card("button", sprite, hand.attributes(sprite.card), hand.badge(sprite.card))),
        ),
      hand?.chooser(mine, size[0]),
      controls(board, this.#actions, room, size[1]),
      hand && room.plan === "round" && keyHelp(),
    );
    restoreFocus?.();
    for (const flight of flights) fly(this.#find(flight.sprite), flight);
    if (hand) this.#placeNotice();
  }

  /** Just above the controls; or, so as not to hide a deal's result, over a hand that no longer matters. */
  #placeNotice() {
    const { phase, hand } = this.#board;
    const controlsTop = this.#element.querySelector(".controls").getBoundingClientRect().top;
    const clear = phase === "over" && hand.length ? 8 : innerHeight - controlsTop;
    document.body.style.setProperty("--notice-bottom", `${clear + 8}px`);
  }

  #find = (sprite) => this.#element.querySelector(`.card[data-key="${sprite.key}"]`);

  #flights(now, room) {
    const before = this.#drawn;
    if (before?.size !== now.size || before.board.players.length !== now.board.players.length) return [];
    const newDeal = before.board.phase === "shuffling" || before.board.deal !== now.board.deal;
    if (newDeal && now.board.phase !== "shuffling") return dealing(now, deckPose(room));
    const whereNow = (sprite) => caught(this.#hand?.lastSeen(sprite) ?? sprite, this.#find(sprite));
    return journeys(before, now, whereNow).filter(({ sprite }) => !sprite.carried);
  }

  #boutAttributes({ card, at, beating }) {
    if (beating) return { "aria-hidden": "true" };
    return {
      role: "img",
      "aria-label": pairName(this.#board.table[at]),
      "data-target": card,
      is: { aimed: this.#hand?.aimsAt(card) },
    };
  }
}

const layer = (name, attributes, ...children) =>
  h(`div.layer.${name}`, { "data-key": name, ...attributes }, children);

function card(tag, sprite, attributes = {}, badge = null) {
  const { key, place, width, z, buried, carried } = sprite;
  return h(
    `${tag}.card`,
    {
      ...attributes,
      is: { ...attributes.is, buried, carried, riffled: place === "deck" },
      "data-key": key,
      style: `--width:${width}px;--at:${sprite.at};z-index:${z};transform:${transformOf(sprite, width)}`,
    },
    h("span.paper", { style: `--art:${cardArt(sprite.card)}` }, badge),
  );
}

function felt({ clockwise }, { felt: { left, top, width, height, radius } }) {
  const style = `left:${left}px;top:${top}px;width:${width}px;height:${height}px;border-radius:${radius}px`;
  return h("div.felt", { "data-key": "felt", is: { reversed: !clockwise }, style });
}

/** The counts under the stock and the discard, and the trump suit, which stays when its card has gone. */
function piles(board, { stock, discard, plan, unit }) {
  if (!board.trump || board.phase === "shuffling") return null;
  const inward = plan === "round" ? [20, 0] : [32, -26];
  const under = ({ x, y, cardWidth }, shift) =>
    at({ x: x + shift * unit, y: y + cardWidth * 0.7 + 28 * unit });
  const trump = `${word("trump")}: ${word(board.trump)}`;
  const suit = h("span.suit", {
    role: "img",
    "aria-label": trump,
    title: trump,
    style: `--art:${suitArt(board.trump)}`,
  });
  const count = (name, number) => [h("span.what", {}, word(name)), h("b", {}, number)];
  return layer(
    "piles",
    {},
    h(
      "p.pile",
      { style: under(stock, inward[0]), is: { spent: !board.stock } },
      suit,
      board.stock ? count("stock", board.stock) : h("span.what", {}, word("trump")),
    ),
    board.discard > 0 && h("p.pile", { style: under(discard, inward[1]) }, count("discard", board.discard)),
  );
}

function transferSlot(slot, aimed) {
  const style = `--width:${slot.width}px;${at(slot)}`;
  return h(
    "div.slot",
    { "data-key": "transfer", "data-target": "transfer", "aria-hidden": "true", is: { aimed }, style },
    icon("transfer"),
    word("transfer"),
  );
}

function controls(board, actions, room, height) {
  const status = board.me === null ? board.result || board.status : board.status;
  return h(
    "div.controls",
    { "data-key": "controls", style: `bottom:${height - room.controls}px` },
    status && h("p.status", {}, board.phase === "shuffling" && spinner(), status),
    h(
      "div.buttons",
      {},
      actions.map((action) => button(action)),
    ),
  );
}

const keyHelp = () =>
  h(
    "div.key-help",
    { "data-key": "keys" },
    h("p", {}, word("pick"), keyCap("←"), keyCap("→")),
    h("p", {}, word("play"), keyCap("Enter")),
  );
