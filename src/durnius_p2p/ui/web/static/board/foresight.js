// A play shows at once, before the program has answered. The page draws the board as it will be if the
// program agrees; if it does not, the next true board sends the card back.

/** @import { Board, Pair, Play } from "wire" */

/**
 * @param {Board} board
 * @param {Play} play
 * @returns {Board}
 */
export function foresee(board, { kind, cards, target }) {
  /** @param {string} card */
  const stays = (card) => !cards.includes(card);
  const plays = board.plays.filter((play) => play.cards.every(stays) && !(target && play.target === target));
  if (kind === "pick") return { ...board, plays, picked: [...board.picked, ...cards] };
  if (kind === "unpick") return { ...board, plays, picked: board.picked.filter(stays) };
  if (kind === "flash") return { ...board, plays: [], hinted: cards };
  /** @type {Pair[]} */
  const table = target
    ? board.table.map((pair) => (pair[0] === target ? [target, cards[0]] : pair))
    : [...board.table, ...cards.map((card) => /** @type {Pair} */ ([card, null]))];
  return { ...board, plays, table, hand: board.hand.filter(stays) };
}

/**
 * Whether a true board has yet to show the play.
 * @param {Board} board
 * @param {Play} play
 */
export function isStillAhead({ hand, picked, plays, table }, { id, kind, cards, target }) {
  if (kind === "flash") return plays.some((play) => play.id === id);
  if (target && !table.some(([attack, defence]) => attack === target && !defence)) return false;
  return cards.every((card) => hand.includes(card) && picked.includes(card) === (kind === "unpick"));
}
