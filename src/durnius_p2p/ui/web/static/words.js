// The player's language and keyboard. Both tables come from the program with each scene.

/** @import { Message, Pair } from "wire" */

/** @type {Record<string, string>} */
let words = {};
/** @type {Record<string, string>} */
let layouts = {};

/** @param {Message} message */
export function learn(message) {
  ({ words, layouts } = message);
}

/**
 * One of the page's own words, or the name of a card, with its gaps filled.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export const word = (key, values = {}) =>
  (words[key] ?? "").replace(/\{(\w+)\}/g, (_, gap) => String(values[gap]));

/** @param {Pair} pair */
export const pairName = ([attack, defence]) =>
  defence ? word("beaten", { attack: word(attack), defence: word(defence) }) : word(attack);

/**
 * What the pressed key gives on the Latin layout, in lower case. Named keys keep their names.
 * @param {{ key?: string }} event
 */
export const latinKey = ({ key = "" }) => (key.length === 1 ? (layouts[key] ?? key.toLowerCase()) : key);
