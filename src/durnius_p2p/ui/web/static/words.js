// The player's language and keyboard. Both tables come from the program with each scene.

let words = {};
let layouts = {};

export function learn(message) {
  ({ words, layouts } = message);
}

/** One of the page's own words, or the name of a card, with its gaps filled. */
export const word = (key, values = {}) => (words[key] ?? "").replace(/\{(\w+)\}/g, (_, gap) => values[gap]);

export const pairName = ([attack, defence]) =>
  defence ? word("beaten", { attack: word(attack), defence: word(defence) }) : word(attack);

/** What the pressed key gives on the Latin layout, in lower case. Named keys keep their names. */
export const latinKey = ({ key = "" }) => (key.length === 1 ? (layouts[key] ?? key.toLowerCase()) : key);
