// The end of a deal: the fool's cap comes down on the durnius, with the cards that they were left holding,
// the score, and whether the deal has been verified.

import { capArt } from "../art/deck.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { avatar, stillCard } from "../widgets.js";
import { word } from "../words.js";

export function result(board, { bout }) {
  if (!board.result) return null;
  const named = board.players.filter((player) => player.role === "durnius");
  const left = named.flatMap((player) =>
    player === board.players[board.me] ? [] : (player.open_hand ?? []),
  );
  return h(
    "section.result",
    { "data-key": `result ${board.deal}`, style: `top:${bout.y}px` },
    named.length > 0 &&
      h(
        "div.named",
        {},
        named.map((player) => avatar(player, h("span.cap", { style: `--art:${capArt()}` }))),
      ),
    h("h2", {}, board.result),
    left.length > 0 &&
      h(
        "div.left",
        {},
        left.map((card) => h("span", {}, stillCard(card))),
      ),
    tally(board.players),
    h("p.verified", {}, board.verified && [icon("verified"), board.verified]),
  );
}

function tally(players) {
  const row = (label, field) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, word(label)),
      players.map((player) => h("td", { is: { raised: player.role === "durnius" } }, player[field])),
    );
  return h(
    "table.tally",
    {},
    h(
      "tr",
      {},
      h("td"),
      players.map(({ name }) => h("th", { scope: "col", title: name }, h("bdi", {}, name))),
    ),
    row("score", "score"),
    players.some((player) => player.evening_score !== null) && row("evening", "evening_score"),
  );
}
