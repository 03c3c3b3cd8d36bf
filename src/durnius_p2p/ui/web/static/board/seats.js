// The players' plates: face, name, role, number of cards and score. A role is always a word and a
// drawing as well as a colour.

import { capArt } from "../art/deck.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { avatar, scoreTag } from "../widgets.js";
import { word } from "../words.js";

const ROLE_ICONS = { leader: "sword", thrower: "plus", defender: "shield", taking: "take", out: "check" };

export function seats(board, room) {
  return h(
    "ul.layer.seats",
    { "aria-label": word("players") },
    board.players.map((player, seat) => plate(player, room.seats[seat], board)),
  );
}

function plate(player, { x, y, span, near }, board) {
  const { name, cards, role, caption, pair, awaited, unreachable, checked, said } = player;
  const shuffling = board.phase === "shuffling";
  const mark = unreachable ? "warning" : shuffling ? checked && "verified" : ROLE_ICONS[role];
  const pairName = pair !== null && word("pair", { letter: "AB"[pair] });
  const facts = [
    !shuffling && `${word("cards")}: ${cards}`,
    player.bot && word("bot"),
    player.open_hand?.map((card) => word(card)).join(", "),
  ];
  return h(
    `li.seat.${role}`,
    {
      is: { near, awaited, unreachable, checked: shuffling && checked },
      style: `left:${x}px;top:${y}px;--span:${span ?? 0}px`,
    },
    avatar(
      player,
      cards > 0 && h("span.held", {}, cards),
      role === "durnius" && h("span.cap", { style: `--art:${capArt()}` }),
    ),
    h(
      "div.who",
      {},
      h("bdi.name", { title: name }, name),
      h("span.caption", { title: caption }, mark && icon(mark), unreachable ? word("unreachable") : caption),
      h("span.unseen", {}, facts.filter(Boolean).join(". ")),
    ),
    h(
      "div.marks",
      {},
      pairName &&
        h(`span.tag.pair-${pair}`, { role: "img", title: pairName, "aria-label": pairName }, "AB"[pair]),
      player.dealer &&
        h(
          "span.tag.dealer",
          { role: "img", title: word("dealer"), "aria-label": word("dealer") },
          icon("deck"),
        ),
      player.score > 0 && scoreTag(player.score, word("score")),
    ),
    said && h("span.said", { "data-key": said }, said),
  );
}
