// What surrounds every page: the bar of lesser actions, the notice, the dialog, and word that the program
// has ended.

import { isMuted } from "./bell.js";
import { byId, h, patch } from "./dom.js";
import { icon } from "./icons.js";
import { button, paragraphs, stillPair } from "./widgets.js";
import { word } from "./words.js";

/** The actions stand in a row while they fit, and otherwise fold into a menu. */
export function drawBar({ title, seal, actions }) {
  const bar = byId("bar");
  patch(
    bar,
    h("span.brand", {}, h("img", { src: "art/icon.svg", alt: "" }), h("span", {}, "Durnius")),
    title && h("h1", {}, title),
    seal && h("span.seal", { title: word("seal") }, icon("lock"), h("span.unseen", {}, word("seal")), seal),
    h(
      "button.action.round.unfold",
      {
        id: "unfold",
        "aria-label": word("menu"),
        "aria-expanded": String(bar.classList.contains("unfolded")),
      },
      icon("menu"),
    ),
    h(
      "nav",
      { "aria-label": word("menu") },
      seal && h("span.seal", {}, icon("lock"), `${word("seal")}: ${seal}`),
      actions.map((action) => button(action)),
      h(
        "button.action.sound",
        {
          id: "sound",
          title: word("sound"),
          "aria-label": word("sound"),
          "aria-pressed": String(!isMuted()),
        },
        h("span", {}, word("sound")),
        icon(isMuted() ? "mute" : "sound"),
      ),
    ),
  );
  bar.classList.remove("folded");
  bar.classList.toggle("folded", bar.scrollWidth > bar.clientWidth);
}

export function unfoldBar(unfolded = !byId("bar").classList.contains("unfolded")) {
  byId("bar").classList.toggle("unfolded", unfolded);
  byId("unfold")?.setAttribute("aria-expanded", String(unfolded));
}

export function drawNotice(notice) {
  const mark = { good: "check", bad: "warning" }[notice?.tone];
  patch(
    byId("notice"),
    notice && h(`p.${notice.tone}`, { "data-key": notice.text }, mark && icon(mark), notice.text),
  );
}

export function drawEnding(ending) {
  patch(byId("ended"), ending && h("p", {}, icon(ending === "ended" ? "check" : "warning"), word(ending)));
  document.body.classList.toggle("ended", Boolean(ending));
  if (ending)
    for (const control of document.querySelectorAll("[data-command], input")) control.disabled = true;
}

/** Once the program has ended a dialog can still be read, but its only choice is to close. */
export function drawDialog(dialog, ending) {
  const element = byId("dialog");
  if (!dialog) {
    element.close();
    patch(element);
    return;
  }
  const fresh = element.firstChild?.dataset.key !== dialog.title;
  element.classList.toggle("alarm", dialog.alarm);
  patch(
    element,
    h(
      "div.sheet",
      { "data-key": dialog.title },
      h("h2", { id: "dialog-title" }, dialog.alarm && icon("warning"), dialog.title),
      h(
        "div.lines",
        { id: "dialog-lines", tabindex: dialog.lines.length > 5 && 0 },
        paragraphs(dialog.lines),
        dialog.table.length > 0 && h("div.still-row", {}, dialog.table.map(stillPair)),
      ),
      h(
        "div.buttons",
        {},
        ending
          ? [h("p", {}, word(ending)), h("button.action", { id: "dismiss" }, word("ok"))]
          : dialog.actions.map((action) => button(action)),
      ),
    ),
  );
  if (!element.open) element.showModal();
  if (fresh) (element.querySelector(".primary") ?? element.querySelector(".buttons > :last-child"))?.focus();
}
