// A finished match: the verdict, the score deal by deal, and one deal on the stage with a slider under it.

import { Stage } from "../board/stage.js";
import { h, patch } from "../dom.js";
import { icon } from "../icons.js";
import { send } from "../link.js";
import { paragraphs } from "../widgets.js";
import { word } from "../words.js";

const MARKS = { fair: "verified", violation: "warning", damaged: "warning", unfinished: "clock" };

/** Commands that the buttons beside the slider stand for, so that the bar need not. */
const STEPS = ["previous", "next"];

let parts = null;
let shown = null;
let sliding = false;

function build(root) {
  const [verdict, table, transport, lists] = [
    "section.verdict",
    "div.stage",
    "div.transport",
    "div.lists",
  ].map((selector) => root.appendChild(h(selector)));
  transport.oninput = ({ target }) => send(`move ${target.value}`);
  transport.onpointerdown = () => (sliding = true);
  transport.onpointerup = transport.onpointercancel = () => (sliding = false);
  return { verdict, table, transport, lists, stage: new Stage(table, null) };
}

export function draw(root, replay, actions) {
  parts ??= build(root);
  const moved = shown?.deal !== replay.deal || shown?.move !== replay.move;
  shown = replay;
  root.classList.toggle("bare", !replay.board);
  root.style.setProperty("--players", replay.names.length);
  parts.verdict.dataset.verdict = replay.verdict ?? "";
  patch(parts.verdict, verdict(replay));
  patch(parts.lists, replay.deals.length > 0 && scores(replay), replay.board && moves(replay));
  patch(parts.transport, replay.board && transport(replay));
  if (replay.board) {
    parts.stage.show(replay.board, []);
    if (!sliding) parts.transport.querySelector("input").value = replay.move;
  }
  if (moved) for (const current of parts.lists.querySelectorAll("[aria-current]")) reveal(current);
  return { title: replay.board?.title, actions: actions.filter((action) => !STEPS.includes(action.command)) };
}

/** Scroll its own list, and not the page as `scrollIntoView` would. */
function reveal(element) {
  const list = element.closest(".scroller");
  const [inner, outer] = [element.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}

function verdict({ verdict, headline, report, offence }) {
  return [
    h("h2", {}, icon(MARKS[verdict] ?? "deck"), headline),
    paragraphs(report.slice(0, 1)),
    offence.length > 0 && h("div.offence", {}, h("h3", {}, word("offence")), paragraphs(offence)),
    paragraphs(report.slice(1)),
  ];
}

const jump = (command, current, ...children) =>
  h("button", { "data-command": command, "aria-current": current && "true" }, children);

function scores({ names, deals, deal }) {
  const row = ({ label, score }, at) =>
    h(
      "tr",
      { is: { current: at + 1 === deal } },
      h("th", { scope: "row" }, jump(`deal ${at + 1}`, at + 1 === deal, label)),
      score.map((count, seat) =>
        h("td", {}, h(count > (deals[at - 1]?.score[seat] ?? 0) ? "mark" : "span", {}, count)),
      ),
    );
  const heads = names.map((name) => h("th", { scope: "col", title: name }, h("bdi", {}, name)));
  return h(
    "section.scores.scroller",
    {},
    h(
      "table",
      { is: { many: names.length > 3 } },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("h3", {}, word("score"))), heads)),
      h("tbody", {}, deals.map(row)),
    ),
  );
}

function moves({ moves, move }) {
  const row = (text, at) => h("li", {}, jump(`move ${at}`, at === move, h("small", {}, at || ""), text));
  return h(
    "section.moves",
    {},
    h("h3", {}, word("moves")),
    h("ol.scroller", {}, [word("start"), ...moves].map(row)),
  );
}

function transport({ moves, move }) {
  const step = (name) =>
    h(
      "button.action.round",
      { "data-command": name, "aria-label": word(name), title: word(name) },
      icon(name),
    );
  return [
    step("previous"),
    h("input", {
      type: "range",
      min: 0,
      max: moves.length,
      "aria-label": word("moves"),
      "aria-valuetext": `${move}. ${moves[move - 1] ?? word("start")}`,
    }),
    step("next"),
    h("span.count", {}, `${move} / ${moves.length}`),
  ];
}

export function press(key) {
  const { moves, deal, deals } = shown;
  const toMove = { ArrowLeft: "previous", ArrowRight: "next", Home: "move 0", End: `move ${moves.length}` }[
    key
  ];
  const toDeal = { ArrowUp: deal - 1, PageUp: deal - 1, ArrowDown: deal + 1, PageDown: deal + 1 }[key];
  if (!shown.board) return false;
  if (toMove) send(toMove);
  if (toDeal >= 1 && toDeal <= deals.length) send(`deal ${toDeal}`);
  return toMove !== undefined || toDeal !== undefined;
}

export function leave() {
  parts = shown = null;
}
