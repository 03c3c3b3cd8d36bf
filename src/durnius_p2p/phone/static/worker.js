// The Worker in which the player's own program runs, and its one loop: give Python what has happened, let it
// work, save what it has written, and only then let out what it wants to send.

import { startPython } from "./python.js";
import { Displaced, Files, openDatabase } from "./storage.js";

/** @type {any[][]} What has happened since Python last ran. */
const inbox = [];
/** @type {any[][]} What waits for the commit. */
const outbox = [];
let wake = () => {};
/** @type {IDBDatabase} */
let database;
let python;

const tell = (type, ...values) => postMessage([type, ...values]);

/** @param {string} why @returns {(error: unknown) => Promise<never>} */
const stopFor = (why) => (error) => {
  console.error(error);
  tell("stop", error instanceof Displaced ? "elsewhere" : why);
  return new Promise(() => {});
};

/** Pyodide tells of neither its progress nor a failure to load, so both are watched from outside. */
function watchLoading(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = async (response) => {
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      loaded += piece.value.length;
      tell("progress", loaded / total);
    }
  };
  const [plainFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(stopFor("unreachable"));
    if (response.url.split("/").pop() in sizes) counts.push(count(response.clone()).catch(stopFor("unreachable")));
    return response;
  };
  WebAssembly.instantiateStreaming = (...parts) =>
    instantiate(...parts).catch((error) => stopFor(error instanceof TypeError ? "unreachable" : "old")(error));
  const counts = [];
  return () => Promise.all(counts);
}

async function load(sizes) {
  database = await Promise.resolve().then(openDatabase).catch(stopFor("storage"));
  const counted = watchLoading(sizes);
  python = await startPython();
  python.pyimport("durnius_p2p.phone.worker");
  await counted();
  tell("loaded");
}

async function begin(fragment, language) {
  const files = await Files.open(database).catch(stopFor("storage"));
  const afterCommit = (...message) => void outbox.push(message);
  const program = python.pyimport("durnius_p2p.phone.worker").Program(
    {
      names: () => files.names(),
      size: (name) => files.size(name),
      read: (name) => files.read(name),
      append: (name, data) => files.append(name, data.toJs()),
      remove: (name) => files.remove(name),
      dial: (number, path) => afterCommit("dial", number, path),
      send: (number, data) => afterCommit("send", number, data.toJs()),
      hang_up: (number) => afterCommit("hangUp", number),
      show: (scene) => tell("scene", scene),
      keep_awake: (on) => tell("keepAwake", on),
      download: (name, data) => tell("download", name, data.toJs()),
    },
    fragment,
    language,
  );
  for (;;) {
    for (const event of inbox.splice(0)) program.hear(...event);
    program.work();
    await files.commit().catch(stopFor("storage"));
    for (const message of outbox.splice(0)) tell(...message);
    await rest(program.draw());
  }
}

/** Until something happens, or for so long. Even a rest of no time lets messages in. @param {number} seconds */
async function rest(seconds) {
  let timer;
  await new Promise((resolve) => {
    wake = resolve;
    if (inbox.length || seconds <= 0) turn.port2.postMessage(null);
    else timer = setTimeout(resolve, Math.ceil(seconds * 1000));
  });
  clearTimeout(timer);
}

// Unlike a timer, a message to oneself is never held back.
const turn = new MessageChannel();
turn.port1.onmessage = () => wake();

onmessage = ({ data: [type, ...values] }) => {
  if (type === "load") load(...values).catch(stopFor("failed"));
  else if (type === "begin") begin(...values).catch(stopFor("failed"));
  else {
    inbox.push([type, ...values]);
    turn.port2.postMessage(null); // After the messages that are already waiting, so that they are taken together.
  }
};
