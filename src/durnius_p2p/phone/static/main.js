// The page's thread on a phone. It starts the Worker, in which the player's own program runs, and is that
// program's hands: it draws scenes, keeps the links, and offers downloads.

import { start } from "../page.js";
import { keepAwake } from "./awake.js";
import { Link } from "./link.js";
import { hideLoader, showObstacle, showProgress } from "./loader.js";
import { Tabs } from "./tabs.js";

/** @type {Map<number, Link>} */
const links = new Map();
/** @type {Worker} */
let worker;
/** @type {Tabs} */
let tabs;
/** @type {((message: object) => void) | null} */
let draw = null;
let stopped = false;

const tell = (type, ...values) => worker.postMessage([type, ...values]);

const FROM_WORKER = {
  progress: showProgress,
  async loaded() {
    if (tabs.anotherPlays) await showObstacle("elsewhere", "here");
    tabs.takeOver();
    tell("begin", location.hash, FACTS.language);
  },
  stop,
  scene(text) {
    const message = JSON.parse(text);
    if (!draw) {
      hideLoader();
      start((onMessage) => {
        draw = onMessage;
        return { send: (input) => tell("answer", JSON.stringify(input)) };
      });
    }
    draw(message);
    if (message.scene.language !== FACTS.language) {
      FACTS.language = message.scene.language;
      localStorage.setItem("language", FACTS.language);
    }
  },
  dial(number, path) {
    const link = new Link(path, {
      opened: (identity, hash) => tell("opened", number, identity, hash),
      received: (piece) => tell("received", number, piece),
      closed: () => links.delete(number) && tell("closed", number),
    });
    links.set(number, link);
  },
  send: (number, data) => links.get(number)?.send(data),
  hangUp: (number) => links.get(number)?.close(),
  keepAwake,
  download(name, data) {
    const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  },
};

/** @param {string} why The key of one of the loader's sentences. */
async function stop(why) {
  if (stopped) return;
  stopped = true;
  worker.terminate();
  tabs.giveUp();
  keepAwake(false);
  for (const link of links.values()) link.close();
  await showObstacle(why, why === "elsewhere" ? "here" : "again");
  if (why === "elsewhere") tabs.takeOver();
  location.reload();
}

/** The phone is back from a lock, another app or another network. */
function wake() {
  if (document.hidden) return;
  for (const link of links.values()) link.doubt();
  tell("wake");
}

if (FACTS.canPlay) {
  showProgress(0);
  const policy = { createScriptURL: () => new URL("worker.js", import.meta.url).href };
  const address = (globalThis.trustedTypes?.createPolicy("worker", policy) ?? policy).createScriptURL("");
  tabs = new Tabs(() => stop("elsewhere"));
  worker = new Worker(address, { type: "module" });
  worker.onmessage = ({ data: [type, ...values] }) => stopped || FROM_WORKER[type](...values);
  worker.onerror = () => stop("unreachable");
  tell("load", FACTS.sizes);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  // A code that is scanned while this page is open may change only the fragment.
  addEventListener("hashchange", () => location.reload());
}
