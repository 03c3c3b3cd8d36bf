// The page on which a deal is played or watched: the stage, the player's hold on their cards, and what is
// said aloud.

/** @import { Action, Board } from "wire" */
/** @import { View } from "../page.js" */

import { Gestures } from "../board/gestures.js";
import { Hand } from "../board/hand.js";
import { Stage } from "../board/stage.js";
import { byId, find, h, patch } from "../dom.js";
import { invitation } from "../invitation.js";
import { pairName } from "../words.js";

const MOVES = ["take", "pass", "wait"];

/**
 * The moves and the primary action, and after a deal one more. All others are in the menu.
 * @param {Board} board
 * @param {Action[]} actions
 */
function byTheHand({ phase, me }, actions) {
  const next = phase === "over" && me !== null && actions.find(({ primary, role }) => !primary && !role);
  return actions.filter((action) => action.primary || MOVES.includes(action.role) || action === next);
}

/**
 * @param {HTMLElement} root
 * @returns {View<Board>}
 */
export function boardView(root) {
  const stage = new Stage();
  const corner = h("aside.corner");
  root.append(stage.element, corner);
  /** @type {Hand | undefined} */
  let hand;
  /** @type {Gestures | undefined} */
  let gestures;
  /** @type {Action[]} */
  let atHand = [];

  function redraw() {
    if (!hand) return;
    stage.draw(hand.board, atHand, hand);
    placeNotice(stage.element);
  }

  return {
    draw(board, scene) {
      hand ??= new Hand(stage.element, board, redraw);
      gestures ??= new Gestures(stage.element, hand);
      atHand = byTheHand(board, scene.actions);
      hand.follow(board, scene);
      patch(
        corner,
        board.invitation && [invitation(board.invitation), board.bench && h("p.bench", {}, board.bench)],
      );
      redraw();
      speak(board);
      return {
        title: board.title,
        board,
        folded: true,
        actions: scene.actions.filter((action) => !atHand.includes(action)),
      };
    },
    press: (key) => gestures?.press(key) ?? false,
    leave() {
      gestures?.stop();
      patch(byId("spoken"));
      byId("notice").style.cssText = "";
    },
  };
}

/**
 * Above the controls. A phone or a television has no room there, so it takes the place of the status.
 * @param {HTMLElement} stage
 */
function placeNotice(stage) {
  const roomy = stage.dataset.plan === "round" && stage.dataset.phase !== "over";
  const place = find(stage, stage.dataset.plan === "round" ? ".controls" : ".status-place");
  if (!place) return;
  const { left, right, top, bottom } = place.getBoundingClientRect();
  const overStatus = stage.dataset.plan !== "round" || stage.matches(".watching");
  const floor = overStatus ? bottom : roomy ? top - 8 : innerHeight - 16;
  byId("notice").style.cssText = `inset:auto ${innerWidth - right}px ${innerHeight - floor}px ${left}px`;
}

/**
 * Screen readers read out only the lines that are new.
 * @param {Board} board
 */
function speak({ table, players, result, verified, coach, status }) {
  const said = players.flatMap(({ name, said, remark }) =>
    [said, remark].map((text) => text && `${name}: ${text}`),
  );
  const lines = [...table.map(pairName), ...said, result, verified, coach, status].filter(Boolean);
  patch(
    byId("spoken"),
    lines.map((line) => h("p", { "data-key": line }, line)),
  );
}
