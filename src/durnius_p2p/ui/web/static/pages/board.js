// The page on which a deal is played: the stage, the player's hold on their cards, and what is said aloud.

import { Hand } from "../board/hand.js";
import { Stage } from "../board/stage.js";
import { byId, h, patch } from "../dom.js";
import { pairName } from "../words.js";

/** Commands that belong by the player's hand, with the primary one, rather than in the bar. */
const AT_HAND = ["take", "pass", "done", "lobby"];

let stage = null;
let hand = null;

export function draw(root, board, actions) {
  if (!stage) {
    const element = root.appendChild(h("div.stage"));
    hand = new Hand(element, () => stage.redraw());
    stage = new Stage(element, hand);
  }
  const atHand = actions.filter((action) => action.primary || AT_HAND.includes(action.command));
  hand.follow(board);
  stage.show(board, atHand);
  speak(board);
  return {
    title: board.title,
    seal: board.seal,
    actions: actions.filter((action) => !atHand.includes(action)),
  };
}

/** Screen readers read out only the lines that are new. */
function speak({ table, players, result, verified, status }) {
  const said = players.filter((player) => player.said).map((player) => `${player.name}: ${player.said}`);
  const lines = [...table.map(pairName), ...said, result, verified, status].filter(Boolean);
  patch(
    byId("spoken"),
    lines.map((line) => h("p", { "data-key": line }, line)),
  );
}

export const press = (key, event) => hand.press(key, event);

export function leave() {
  stage = hand = null;
  patch(byId("spoken"));
  document.body.style.removeProperty("--notice-bottom");
}
