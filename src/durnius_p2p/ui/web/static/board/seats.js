// The players' plates, and what they say. A role and a team are always a word as well as a colour.

/** @import { Board, Player } from "wire" */
/** @import { IconName } from "../icons.js" */
/** @import { Room, Spot } from "./room.js" */

import { capArt } from "../art/deck.js";
import { timer } from "../countdown.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { avatar, nameTag, teamTag } from "../widgets.js";
import { word } from "../words.js";

/** @type {Partial<Record<Player["role"], IconName>>} */
const ROLE_ICONS = { leader: "sword", thrower: "plus", defender: "shield", taking: "take", out: "check" };

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * The width of the longest word in em, by which the style sheet shrinks a caption that would not fit.
 * @param {string} text
 */
function longestWord(text) {
  ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
  return Math.max(1, ...text.split(" ").map((part) => ruler.measureText(part).width / 100));
}

export const foolsCap = () => h("span.cap", { style: `--art:${capArt()}` });

/** @type {(board: Board, room: Room) => HTMLElement} */
export const seats = (board, room) =>
  h(
    "ul.layer.seats",
    { "aria-label": word("players") },
    board.players.map((player, seat) => plate(player, room.seats[seat], board.phase === "shuffling")),
  );

/** @type {(player: Player, spot: Spot, shuffling: boolean) => HTMLElement} */
function plate(player, { x, y, span, side }, shuffling) {
  const { name, cards, role, team, awaited, away, checked, said, losses, clock } = player;
  const mark = away ? "away" : shuffling ? checked && "verified" : ROLE_ICONS[role];
  const caption = away || said || player.caption;
  const facts = [
    !shuffling && `${word("cards")}: ${cards}`,
    player.bot && word("bot"),
    player.open_hand?.map((card) => word(card)).join(", "),
  ];
  return h(
    `li.seat.${role}.${side}`,
    {
      is: {
        awaited,
        away,
        said: said && !away,
        checked: shuffling && checked,
        [`team-${team}`]: team !== null,
      },
      style: `left:${x}px;top:${y}px;--span:${span}px`,
    },
    avatar(
      player,
      clock && timer(clock, "ring"),
      mark && h("span.role", {}, icon(mark)),
      cards > 0 && h("span.held", { "aria-hidden": "true" }, cards),
      role === "durnius" && foolsCap(),
    ),
    h(
      "div.who",
      {},
      nameTag(name),
      caption && h("span.caption", { title: caption, style: `--longest:${longestWord(caption)}` }, caption),
      h("span.unseen", {}, facts.filter(Boolean).join(". ")),
    ),
    h(
      "div.marks",
      {},
      teamTag(team, player.team_label),
      losses && h("span.tag.losses", {}, losses),
      player.dealer &&
        h(
          "span.tag.dealer",
          { role: "img", title: word("dealer"), "aria-label": word("dealer") },
          icon("deck"),
        ),
    ),
  );
}

/**
 * A bubble's tail is as far along the bubble as its seat is along the stage, which keeps it on the screen.
 * @type {(board: Board, room: Room) => HTMLElement}
 */
export const remarks = (board, room) =>
  h(
    "div.layer.talk",
    { "data-key": "talk" },
    board.players.map(({ remark }, seat) => {
      const { x, y, side } = room.seats[seat];
      const style = `left:${x}px;top:${y}px;--along:${(100 * x) / room.width}%`;
      return (
        remark && h(`p.remark.${side}`, { "data-key": `${seat} ${remark}`, style }, h("bdi", {}, remark))
      );
    }),
  );
