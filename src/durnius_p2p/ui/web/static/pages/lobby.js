// Before a match: how friends get in, who sits where, and the rules, which only the host can change.

import { h, patch } from "../dom.js";
import { avatar, button, pairTag, scoreTag } from "../widgets.js";
import { word } from "../words.js";

/** Commands that belong beside the status, with the primary one, rather than in the bar. */
const AT_HAND = ["decline", "withdraw", "pairs", "bots"];

export function draw(root, lobby, actions) {
  const atHand = actions.filter((action) => action.primary || AT_HAND.includes(action.command));
  patch(
    root,
    h(
      "div.columns",
      {},
      h("div.column", {}, invitation(lobby), people(lobby)),
      h(
        "section.panel.rules",
        {},
        h("h2", {}, word("rules")),
        lobby.settings.map(setting),
        h(
          "ul.in-force",
          {},
          lobby.rules.map((rule) => h("li", {}, rule)),
        ),
      ),
    ),
    h(
      "footer",
      {},
      h("p.status", { role: "status" }, lobby.status),
      h(
        "div.buttons",
        {},
        atHand.map((action) => button(action)),
      ),
    ),
  );
  return { title: lobby.title, actions: actions.filter((action) => !atHand.includes(action)) };
}

function invitation({ code, addresses, listed }) {
  if (!code && !addresses.length) return null;
  const ways = listed ? ["", ...addresses] : addresses;
  return h(
    "section.panel.invitation",
    { "data-key": "invitation" },
    code && h("h2", {}, word("code")),
    code &&
      h(
        "p.code",
        { role: "img", "aria-label": [...code].join(" ") },
        [...code].map((digit) => h("b", {}, digit)),
      ),
    h("p.how", {}, word("join")),
    h(
      "p.commands",
      {},
      ways.map((address) => h("code", {}, `durnius-p2p join ${address}`.trim())),
    ),
  );
}

function people({ chairs, bench }) {
  return h(
    "section.panel",
    {},
    h("h2", {}, word("players")),
    h("ol.chairs", {}, chairs.map(chair)),
    bench.length > 0 && [h("h2", {}, word("bench")), h("ul.chairs", {}, bench.map(chair))],
  );
}

function chair(person) {
  return h(
    "li.chair",
    { "data-key": person.name, is: { me: person.me } },
    avatar(person),
    h(
      "div.who",
      {},
      h("bdi.name", {}, person.name),
      h(
        "span.notes",
        {},
        pairTag(person.pair),
        person.notes.map((note) => h("span.tag", {}, note)),
        person.evening_score !== null && scoreTag(person.evening_score, word("evening")),
      ),
    ),
    h(
      "div.buttons",
      { role: "group", "aria-label": person.name },
      person.actions.map((action) => button(action)),
    ),
  );
}

function setting({ label, value, choices }) {
  return h(
    "div.setting",
    { role: "group", "aria-label": label },
    h("span.label", {}, label, !choices.some((choice) => choice.chosen) && h("b", {}, value)),
    choices.length > 0 &&
      h(
        "div.choices",
        {},
        choices.map((choice) => button(choice, { "aria-pressed": String(choice.chosen) })),
      ),
  );
}
