// Small line drawings on a grid of 24. They always stand beside words, so screen readers skip them.

import { h } from "./dom.js";

const PATHS = {
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 13v2M15 13v2M11 4h2",
  sword: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  shield: "M12 3l8 3v6c0 5-4 8-8 9c-4-1-8-4-8-9V6z",
  verified: "M12 3l8 3v6c0 5-4 8-8 9c-4-1-8-4-8-9V6zM8.5 12l2.5 2.5l4.5-5",
  plus: "M12 5v14M5 12h14",
  take: "M12 4v11M7 10l5 5l5-5M5 20h14",
  check: "M5 13l4.5 4.5L19 7",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.1",
  clock: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM12 7v5l3 3",
  star: "M12 3l2.7 6l6.3.6l-4.8 4.3l1.5 6.4L12 17l-5.7 3.3l1.5-6.4L3 9.6L9.3 9z",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9c1.5 2 1.5 4 0 6M19 6c3 4 3 8 0 12",
  mute: "M4 10v4h3l5 4V6l-5 4zM16 9l5 6M21 9l-5 6",
  transfer: "M4 18c0-6 4-9 10-9h6M15 4l5 5l-5 5",
  previous: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M12 17v-6M9.5 13.5L12 11l2.5 2.5",
  away: "M15 4a8 8 0 1 0 5 11a7 7 0 0 1-5-11z",
  "previous-deal": "M17 5l-7 7l7 7M6 5v14",
  "next-deal": "M7 5l7 7l-7 7M18 5v14",
  deck: "M9 3h10v14H9zM5 7v14h10",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: PATHS[name] }));
