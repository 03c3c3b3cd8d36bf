// The marks that cards are printed with: suits, ranks and the star. Each returns SVG text.
// Ranks are strokes rather than letters of a font, so a card looks the same on every machine.

export const RED = "#c9202f";
export const BLACK = "#1b1d26";
export const PAPER = "#fffdf6";
export const GOLD = "#eab543";

/** @type {Record<string, string>} */
const SHAPES = {
  H: `M0 48C-12 28-48 8-48-20C-48-38-36-47-24-47C-12-47-3-39 0-27C3-39 12-47 24-47C36-47 48-38 48-20
      C48 8 12 28 0 48Z`,
  D: "M0-53Q18-23 42 0Q18 23 0 53Q-18 23-42 0Q-18-23 0-53Z",
  S: `M0-52C12-30 45-12 45 13C45 28 35 35 25 35C16 35 8 30 4 23C5 36 9 44 17 50H-17C-9 44-5 36-4 23
      C-8 30-16 35-25 35C-35 35-45 28-45 13C-45-12-12-30 0-52Z`,
  C: `M-11-7A23 23 0 1 1 11-7L9-2A23 23 0 1 1 4 17C5 34 9 44 17 50H-17C-9 44-5 34-4 17A23 23 0 1 1-9-2Z`,
  X: "M0-50L13-17L49-15L21 7L30 42L0 23L-30 42L-21 7L-49-15L-13-17Z",
};

/** @type {Record<string, string>} In a box 26 wide and 38 high. */
const RANKS = {
  2: "M2 9C3-3 24-3 24 10C24 20 7 27 2 38H25",
  3: "M3 0H23L11 15C29 14 29 38 12 38C7 38 3 36 1 32",
  4: "M19 38V0L0 27H26",
  5: "M23 0H5L3 17C12 11 25 14 25 26C25 40 7 41 1 33",
  6: "M21 1C8-3 1 9 1 24C1 34 6 38 13 38C20 38 25 33 25 26C25 12 4 11 1 25",
  7: "M1 0H25C17 12 11 24 10 38",
  8: "M13 17C-1 17 0 0 13 0S27 17 13 17C-3 17-3 38 13 38S29 17 13 17Z",
  9: "M5 37C18 41 25 29 25 14C25 4 20 0 13 0C6 0 1 5 1 12C1 26 22 27 25 13",
  T: "M-4 4L0 0V38M20 0C8 0 8 38 20 38S32 0 20 0Z",
  J: "M11 0H22V27C22 41 2 41 2 29",
  Q: "M13 0C-4 0-4 37 13 37S30 0 13 0ZM14 27L27 41",
  K: "M3 0V38M24 0L3 23M11 15L25 38",
  A: "M0 38L13 0L26 38M5 27H21",
  В: "M3 0V38H13C29 38 29 18 13 18H3H12C25 18 25 0 12 0Z",
  Д: "M-1 42V35H27V42M3 35C7 26 8 14 8 0H22V35",
  Т: "M0 0H26M13 0V38",
};

/** @param {string} card */
export const inkOf = (card) => ("DHR".includes(card[1]) ? RED : BLACK);

/**
 * A suit (or X, the star) centred on a point.
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function pip(suit, x, y, size, fill, turn = 0) {
  const place = `translate(${x} ${y}) rotate(${turn}) scale(${size / 100})`;
  return `<path d="${SHAPES[suit]}" transform="${place}" fill="${fill}" stroke="none"/>`;
}

/**
 * A six and a nine are underlined, so that neither reads as the other from across the table.
 * @param {string} rank
 * @param {string} ink
 */
export function rankMark(rank, ink) {
  const underline = "69".includes(rank) ? '<path d="M3 47H23" stroke-width="3.6"/>' : "";
  return `<g transform="translate(14 14)" fill="none" stroke="${ink}">
    <path d="${RANKS[rank]}" stroke-width="6.6"/>${underline}</g>`;
}

/**
 * The eight-pointed star of Lithuanian woven sashes.
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
export function wovenStar(x, y, size, fill, other = fill) {
  const rays = [0, 90, 180, 270].map(
    (turn) => `<g transform="rotate(${turn})"><path d="M-1-3L-20-22V-49L-1-30Z" fill="${fill}"/>
      <path d="M1-3L20-22V-49L1-30Z" fill="${other}"/></g>`,
  );
  return `<g transform="translate(${x} ${y}) scale(${size / 100})" stroke="none">${rays.join("")}</g>`;
}

/**
 * A drawing, and the same upside down: a card has no top.
 * @param {string} half
 */
export const bothWays = (half) => `${half}<g transform="rotate(180 100 140)">${half}</g>`;

/**
 * A drawing, and its mirror image about the card's middle.
 * @param {string} half
 */
export const bothSides = (half) => `${half}<g transform="matrix(-1 0 0 1 200 0)">${half}</g>`;

/**
 * SVG text as a CSS image.
 * @param {string} box
 * @param {string} drawing
 */
export function picture(box, drawing) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" stroke-linecap="round"
    stroke-linejoin="round">${drawing}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg.replace(/\s+/g, " "))}")`;
}
