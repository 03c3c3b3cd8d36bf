// The player's hold on their cards: click, drag and keys all end in `#offer`, with the plays that the
// gesture could mean. One play is sent; several open the chooser; none asks the program why not.

import { clamp, h } from "../dom.js";
import { icon } from "../icons.js";
import { send } from "../link.js";
import { keyCap, stillCard, stillPair } from "../widgets.js";
import { word } from "../words.js";
import { transformOf } from "./motion.js";
import { CARD_HEIGHT } from "./room.js";

const DRAG_PIXELS = 8;
/** How long a dropped card waits on the table for the program's answer before it goes home. */
const ANSWER_MILLISECONDS = 400;
const CHOOSER_PIXELS = 270;

/** What on the table stands for a play: the card that it beats, or the place for a transfer. */
const targetOf = (play) => (play.kind === "transfer" ? "transfer" : play.target);

export class Hand {
  #element;
  #redraw;
  #board = null;
  /** The card that the keys would play, and the one whose chooser is open. */
  #cursor = null;
  #choosing = null;
  /** `{ card, start, home, pose, dropped }` from the press on a card; `pose` once it has really moved. */
  #drag = null;
  /** The same, kept until the next press: its card flies on from where it was, and its click is not one. */
  #lastDrag = null;
  #homes = new Map();

  constructor(element, redraw) {
    this.#element = element;
    this.#redraw = redraw;
    element.onclick = (event) => this.#click(event);
    element.onpointerdown = (event) => this.#grab(event);
    element.onpointermove = (event) => this.#move(event);
    element.onpointerup = (event) => this.#drop(event);
    element.onpointercancel = () => this.#letGo();
    element.addEventListener("focusin", ({ target }) => (this.#cursor = target.dataset.card ?? this.#cursor));
  }

  /** Keep what the player was doing, as far as the new board allows. */
  follow(board) {
    const was = this.#board?.hand.indexOf(this.#cursor) ?? 0;
    this.#board = board;
    if (!board.hand.includes(this.#cursor)) this.#cursor = board.hand[clamp(0, was, board.hand.length - 1)];
    if (this.#playsOf(this.#choosing).length < 2) this.#choosing = null;
    if (this.#drag && !board.hand.includes(this.#drag.card)) this.#drag = null;
  }

  // For the stage.

  /** A sprite of the layout, or the same under the pointer if it is being dragged. */
  carry(sprite) {
    this.#homes.set(sprite.key, sprite);
    const drag = this.#drag;
    return drag?.pose && drag.card === sprite.card
      ? { ...sprite, ...drag.pose, z: 400, carried: true }
      : sprite;
  }

  lastSeen = (sprite) => (sprite.carried ? { ...sprite, ...this.#lastDrag.pose } : sprite);

  aimsAt(target) {
    const card = this.#drag?.pose ? this.#drag.card : this.#choosing;
    return this.#playsOf(card).some((play) => targetOf(play) === target);
  }

  attributes(card) {
    const { trump, queued, hinted } = this.#board;
    const plays = this.#playsOf(card);
    const is = {
      playable: plays.length > 0,
      trump: card[1] === trump?.[1],
      queued: card === queued,
      hinted: hinted.includes(card),
      choosing: card === this.#choosing,
    };
    const notes = ["trump", "queued", "hinted"].filter((note) => is[note]).map((note) => word(note));
    return {
      is,
      "data-card": card,
      tabindex: card === this.#cursor ? 0 : -1,
      "aria-label": [word(card), ...notes].join(", "),
      "aria-description": plays.map((play) => play.label).join("; ") || null,
      "aria-haspopup": plays.length > 1 && "menu",
    };
  }

  badge(card) {
    const { queued, hinted } = this.#board;
    const name = card === queued ? "clock" : hinted.includes(card) && "star";
    return name && h("span.badge", {}, icon(name));
  }

  chooser(sprites, stageWidth) {
    const sprite = sprites.find(({ card }) => card === this.#choosing);
    if (!sprite) return null;
    const x = clamp(CHOOSER_PIXELS / 2 + 8, sprite.x, stageWidth - CHOOSER_PIXELS / 2 - 8);
    const y = sprite.y - sprite.width * (CARD_HEIGHT / 2 + 0.32);
    const option = (play, at) =>
      h(
        "button.action",
        { role: "menuitem", "data-key": play.command, "data-play": play.command, "aria-label": play.label },
        h("span.shown", {}, play.target ? stillPair([play.target, sprite.card]) : play.cards.map(stillCard)),
        h("span", {}, play.label),
        keyCap(String(at + 1)),
      );
    return h(
      "div.chooser",
      {
        role: "menu",
        "data-key": "chooser",
        "aria-label": word(sprite.card),
        style: `left:${x}px;top:${y}px;width:${CHOOSER_PIXELS}px;max-height:${y - 8}px`,
      },
      this.#playsOf(sprite.card).map(option),
    );
  }

  /** Call before drawing, and its result after: if the keys' card has gone, its neighbour takes over. */
  watchFocus() {
    const held = document.activeElement.matches(":is(.hand, .chooser) :focus-visible");
    return () => held && document.activeElement === document.body && this.#focus(this.#cursor);
  }

  // Keys.

  press(key) {
    if (this.#choosing) return this.#pressInChooser(key);
    const { hand } = this.#board;
    const inHand = Boolean(document.activeElement.dataset.card);
    const at = hand.indexOf(this.#cursor);
    const playable = hand.filter((card) => this.#playsOf(card).length);
    const next = {
      ArrowLeft: hand.at(at - 1),
      ArrowRight: hand[(at + 1) % hand.length],
      ArrowUp: playable.find((card) => hand.indexOf(card) > at) ?? playable[0],
      ArrowDown: playable.findLast((card) => hand.indexOf(card) < at) ?? playable.at(-1),
      Home: hand[0],
      End: hand.at(-1),
    }[key];
    if (next) this.#focus(inHand || !key.startsWith("Arrow") ? next : (playable[0] ?? this.#cursor));
    return Boolean(next);
  }

  #pressInChooser(key) {
    const options = [...this.#element.querySelectorAll(".chooser button")];
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
    const numbered = this.#playsOf(this.#choosing)[Number(key) - 1];
    if (step) options.at((options.indexOf(document.activeElement) + step) % options.length).focus();
    else if (numbered) this.#choose(numbered.command);
    else if (key === "Escape") this.#choose(null);
    else return false;
    return true;
  }

  #focus(card) {
    this.#element.querySelector(`[data-card="${card}"]`)?.focus({ preventScroll: true });
  }

  // The pointer.

  #click({ target, detail }) {
    const card = target.closest("[data-card]")?.dataset.card;
    const dragged = detail > 0 && this.#lastDrag?.pose;
    // The second half of a double click would land on the card that has slid under the pointer.
    if (dragged || (card && detail > 1)) return;
    if (card && card !== this.#choosing) return this.#offer(card, this.#playsOf(card));
    if (!this.#choosing) return;
    const aim = target.closest("[data-target]")?.dataset.target;
    const aimed = this.#playsOf(this.#choosing).find((play) => aim && targetOf(play) === aim);
    this.#choose(target.closest("[data-play]")?.dataset.play ?? aimed?.command);
  }

  #grab(event) {
    const element = event.target.closest("[data-card]");
    if (this.#drag) this.#letGo();
    this.#lastDrag = null;
    if (!element || event.button !== 0) return;
    const { card } = element.dataset;
    this.#drag = this.#lastDrag = {
      card,
      start: [event.clientX, event.clientY],
      home: this.#homes.get(card),
    };
    element.setPointerCapture(event.pointerId);
  }

  #move({ clientX, clientY }) {
    const drag = this.#drag;
    if (!drag || drag.dropped) return;
    const [across, down] = [clientX - drag.start[0], clientY - drag.start[1]];
    const begun = Boolean(drag.pose);
    if (!begun && Math.hypot(across, down) < DRAG_PIXELS) return;
    drag.pose = { x: drag.home.x + across, y: drag.home.y + down, turn: 0 };
    if (!begun) {
      this.#choosing = null;
      this.#redraw();
    }
    this.#element.querySelector(".carried").style.transform = transformOf(drag.pose, drag.home.width);
  }

  #drop() {
    const drag = this.#drag;
    if (!drag || drag.dropped) return;
    if (!drag.pose) return void (this.#drag = null);
    if (drag.home.y - drag.pose.y < drag.home.width * 0.6) return this.#letGo();
    const plays = this.#playsOf(drag.card);
    const under = this.#targetUnder(this.#element.querySelector(".carried"));
    const aimed = plays.filter((play) => under && targetOf(play) === under);
    const meant = aimed.length ? aimed : plays;
    if (meant.length === 1) {
      drag.dropped = true;
      setTimeout(() => this.#drag === drag && this.#letGo(), ANSWER_MILLISECONDS);
    } else {
      this.#letGo();
    }
    this.#offer(drag.card, meant);
  }

  /** The nearest of the lit targets that the dragged card covers. */
  #targetUnder(carried) {
    const centre = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const [x, y] = centre(carried);
    const distance = (element) => Math.hypot(centre(element)[0] - x, centre(element)[1] - y);
    const [nearest] = [...this.#element.querySelectorAll(".aimed")].sort((a, b) => distance(a) - distance(b));
    return nearest && distance(nearest) < carried.offsetWidth ? nearest.dataset.target : null;
  }

  #letGo() {
    this.#drag = null;
    if (this.#element.isConnected) this.#redraw();
  }

  // What all gestures come to.

  #playsOf = (card) => this.#board.plays.filter((play) => play.cards.includes(card));

  #offer(card, plays) {
    if (plays.length < 2) return this.#choose(plays[0]?.command ?? `card ${card}`);
    this.#choosing = card;
    this.#redraw();
    this.#element.querySelector(".chooser button").focus({ preventScroll: true });
  }

  /** Close the chooser, and send the command if there is one. */
  #choose(command) {
    if (command) send(command);
    if (!this.#choosing) return;
    this.#choosing = null;
    this.#redraw();
  }
}
