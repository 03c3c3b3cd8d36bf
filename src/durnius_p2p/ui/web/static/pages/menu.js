// A page of text and choices under a fan of cards: the start menu, the list of tables, the code, the history.

import { h, patch } from "../dom.js";
import { send } from "../link.js";
import { button, paragraphs, spinner, stillCard } from "../widgets.js";
import { word } from "../words.js";

const CREST = ["6D", "JC", "QH", "KS", "AH"];

export function draw(root, menu, actions) {
  patch(
    root,
    h("div.crest", { "aria-hidden": "true" }, CREST.map(stillCard)),
    h(
      "section.panel",
      { "data-key": menu.title },
      h("h1", {}, menu.title),
      h("div.lines", { "aria-live": "polite" }, paragraphs(menu.lines)),
      menu.prompt && field(menu.prompt),
      menu.items.length > 0 &&
        h(
          "div.items",
          {},
          menu.items.map((item) => button(item)),
        ),
      menu.busy && spinner(),
    ),
  );
  root.onsubmit = (event) => {
    event.preventDefault();
    const input = root.querySelector("input");
    send(`${menu.prompt.command} ${input.value.replace(/\s/g, " ")}`);
    input.select();
  };
  if (document.activeElement === document.body) {
    const first =
      root.querySelector("input") ?? root.querySelector(".primary") ?? root.querySelector("button");
    first?.focus();
    first?.select?.();
  }
  return { actions };
}

function field({ command, label, value, digits }) {
  return h(
    "form",
    { "data-key": command },
    h("label", { for: "answer" }, label),
    h("input", {
      id: "answer",
      type: "text",
      is: { digits },
      value,
      maxlength: 200,
      inputmode: digits && "numeric",
      autocomplete: "off",
      spellcheck: "false",
    }),
    h("button.action.primary", {}, word("ok")),
  );
}

export function press(key) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const items = [...document.querySelectorAll(".items button")];
  if (!step || !items.length) return false;
  items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
  return true;
}
