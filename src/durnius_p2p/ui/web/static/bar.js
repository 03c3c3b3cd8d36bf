// The bar along the top: the way back, what this page is, the trump, and the lesser actions.

/** @import { Action, Board } from "wire" */

import { suitArt } from "./art/deck.js";
import { byId, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { isMuted } from "./sound.js";
import { button } from "./widgets.js";
import { word } from "./words.js";

/**
 * @typedef {object} Bar
 * @property {Action[]} actions They stand in a row while they fit, and otherwise fold into a menu.
 * @property {string} [title]
 * @property {Board} [board] For its trump and its seal.
 * @property {boolean} [folded] At a table the actions always fold, so that only the moves show.
 */

const LOGO = new URL("art/icon.svg", import.meta.url);

/** @param {Bar} contents */
export function drawBar({ title, board, actions, folded = false }) {
  const bar = byId("bar");
  const back = actions.find((action) => action.role === "back");
  // A table on a phone's side has no bar, so there the way back is in the menu too.
  const listed = actions.filter((action) => folded || action !== back);
  const seal = board?.seal;
  patch(
    bar,
    back
      ? h(
          "button.action.back",
          { "data-choice": back.id, "data-key": "back" },
          icon("previous"),
          h("span", {}, back.label),
        )
      : h("span.brand", {}, h("img", { src: LOGO, alt: "" }), h("span", {}, "Durnius")),
    title && h("h1", {}, title),
    board && trumpName(board),
    seal &&
      h(
        "button.seal.unfolds",
        { "data-key": "seal", title: word("seal-meaning") },
        icon("lock"),
        h("span.unseen", {}, word("seal")),
        seal,
      ),
    h(
      "button.action.round.unfold.unfolds",
      { id: "unfold", "aria-label": word("menu"), "aria-expanded": String(isUnfolded()) },
      icon("menu"),
    ),
    h(
      "nav",
      { "aria-label": word("menu") },
      listed.map((action) => button(action)),
      soundSwitch(),
      board?.bench && h("p.aside", {}, board.bench),
      seal &&
        h("p.aside", {}, h("span.seal", {}, icon("lock"), `${word("seal")}: ${seal}`), word("seal-meaning")),
    ),
  );
  bar.classList.toggle("folded", folded);
  if (bar.scrollWidth > bar.clientWidth) bar.classList.add("folded");
}

/** @param {Board} board */
export const trumpName = ({ trump, trump_name }) =>
  trump &&
  h("p.trump-name", {}, h("span.suit", { style: `--art:${suitArt(trump)}` }), h("span", {}, trump_name));

const soundSwitch = () =>
  h(
    "button.action.sound",
    { id: "sound", title: word("sound"), "aria-label": word("sound"), "aria-pressed": String(!isMuted()) },
    h("span", {}, word("sound")),
    icon(isMuted() ? "mute" : "sound"),
  );

export const isUnfolded = () => byId("bar").matches(".folded.unfolded");

/** @param {boolean} unfolded */
export function unfoldBar(unfolded) {
  byId("bar").classList.toggle("unfolded", unfolded);
  document.getElementById("unfold")?.setAttribute("aria-expanded", String(unfolded));
}
