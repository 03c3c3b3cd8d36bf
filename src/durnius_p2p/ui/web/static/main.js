// The page's one loop: a scene arrives and is drawn; a click or a key becomes a command and is sent.
// Nothing here knows the rules. A page is a module with `draw(root, page, actions)`, which returns what it
// leaves for the bar, and perhaps `press(key, event)` and `leave()`.

import { callPlayer, toggleSound } from "./bell.js";
import { byId, h } from "./dom.js";
import { drawBar, drawDialog, drawEnding, drawNotice, unfoldBar } from "./frame.js";
import { connect, send } from "./link.js";
import * as board from "./pages/board.js";
import * as lobby from "./pages/lobby.js";
import * as menu from "./pages/menu.js";
import * as replay from "./pages/replay.js";
import { latinKey, learn } from "./words.js";

const PAGES = { menu, lobby, board, replay };
const SCROLLS = { ArrowUp: -60, ArrowDown: 60, PageUp: -300, PageDown: 300 };

let shown = null;
/** Null while the program runs; then the word that says how it went: "ended" or "gone". */
let ending = null;

function show(message) {
  learn(message);
  if (shown?.kind !== message.kind) {
    PAGES[shown?.kind]?.leave?.();
    byId("page").replaceChildren(h(`div.${message.kind}`));
    byId("page").scrollTop = 0;
  }
  shown = message;
  ending = message.last ? "ended" : null;
  draw();
}

function draw() {
  if (!shown) return;
  const { scene, kind } = shown;
  document.documentElement.lang = scene.language;
  if (!scene.dialog) drawDialog(null);
  drawBar(PAGES[kind].draw(byId("page").firstChild, scene.page, scene.actions));
  if (scene.dialog) drawDialog(scene.dialog, ending);
  drawNotice(scene.notice);
  drawEnding(ending);
  callPlayer(scene.alert && !ending);
}

function dismiss() {
  const { dialog } = shown.scene;
  if (ending) {
    shown.scene.dialog = null;
    draw();
  } else if (dialog.actions.length) {
    send(dialog.actions.at(-1).command);
  }
}

function click({ target, detail }) {
  const control = target.closest("button");
  unfoldBar(control?.id === "unfold" ? undefined : false);
  if (control?.id === "dismiss") dismiss();
  if (control?.id === "sound") {
    toggleSound();
    draw();
  }
  // The second half of a double click would land on whatever has taken the first one's place.
  const stray = detail > 1 && control?.closest(".board");
  if (control?.dataset.command && !stray) send(control.dataset.command);
}

/** Every action that has a shortcut now. A dialog silences the page beneath it. */
function actionsOnOffer({ dialog, actions, page }) {
  if (dialog) return dialog.actions;
  const chairs = [...(page.chairs ?? []), ...(page.bench ?? [])];
  return [
    ...(page.items ?? []),
    ...actions,
    ...chairs.flatMap((chair) => chair.actions),
    ...(page.settings ?? []).flatMap((setting) => setting.choices),
  ];
}

function press(event) {
  if (!shown || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { scene, kind } = shown;
  const key = latinKey(event);
  if (key === "Escape") unfoldBar(false);
  // A key that is held down must not go on to play the next card, or answer the next question.
  if (event.repeat && key === "Enter") return event.preventDefault();
  if (scene.dialog && key === "Escape") {
    event.preventDefault();
    return dismiss();
  }
  if (scene.dialog && key in SCROLLS) return byId("dialog-lines").scrollBy(0, SCROLLS[key]);
  if (ending || event.target.matches("input[type=text]")) return;
  if (!scene.dialog && PAGES[kind].press?.(key, event)) return event.preventDefault();
  if (key === " " && event.target.matches("button")) return;
  const action = actionsOnOffer(scene).find((offered) => offered.key && offered.key === key);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) send(action.command);
}

document.addEventListener("click", click);
document.addEventListener("keydown", press);
byId("dialog").addEventListener("cancel", (event) => event.preventDefault());
new ResizeObserver(draw).observe(byId("page"));

connect(show, () => {
  ending = "gone";
  draw();
});
