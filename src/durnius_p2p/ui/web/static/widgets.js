// Pieces that several pages share. Whatever carries `data-command` is a button: `main.js` sends it.

import { capArt, cardArt } from "./art/deck.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { pairName, word } from "./words.js";

export function button(action, attributes = {}) {
  return h(
    "button.action",
    {
      type: "button",
      is: { primary: action.primary, chosen: action.chosen },
      "data-key": action.command,
      "data-command": action.command,
      "aria-keyshortcuts": action.key === " " ? "Space" : action.key || null,
      "aria-pressed": action.chosen && "true",
      ...attributes,
    },
    action.chosen && icon("check"),
    h("span", {}, action.label),
    keyCap(action.key),
  );
}

export const keyCap = (key) => key && h("kbd", { "aria-hidden": "true" }, key === " " ? "␣" : key);

export const spinner = () => h("span.spinner", { "aria-hidden": "true" });

/** A card that lies in the flow of the text, and never moves. */
export const stillCard = (card) =>
  h("span.still", { role: "img", "aria-label": word(card), style: `--art:${cardArt(card)}` });

export const stillPair = (pair) =>
  h("span.still-pair", { role: "img", "aria-label": pairName(pair) }, pair.filter(Boolean).map(stillCard));

const HUES = [12, 205, 282, 38, 168, 332, 232, 95];

/** A player's face: their initial on a colour that follows from their name, the same on every screen. */
export function avatar({ name, bot }, ...badges) {
  const letters = [...name];
  const hue =
    HUES[letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 9973, 0) % HUES.length];
  const initial = (name.match(/[\p{L}\p{N}]/u)?.[0] ?? letters[0] ?? "").toUpperCase();
  return h(
    "span.avatar",
    { style: `--hue:${hue}`, "aria-hidden": "true" },
    bot ? icon("bot") : initial,
    badges,
  );
}

export const pairTag = (pair) =>
  pair !== null && h(`span.tag.pair-${pair}`, {}, word("pair", { letter: "AB"[pair] }));

export const scoreTag = (score, label) =>
  h(
    "span.score",
    { title: label, role: "img", "aria-label": `${label}: ${score}` },
    h("i", { style: `--art:${capArt()}` }),
    score,
  );

export const paragraphs = (lines) => lines.map((line) => h("p", {}, line));
