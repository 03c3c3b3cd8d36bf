// The screen that is up while the game loads, and when it cannot go on.

const part = (name) => document.getElementById(`loader-${name}`);
const cover = document.getElementById("loader");

/** @param {string} key */
function say(key) {
  part("line").textContent = FACTS.sentences[FACTS.language][key];
  cover.hidden = false;
}

/** @param {number} share Of the download. Once it is whole, Python is starting, for which there is no measure. */
export function showProgress(share) {
  say(share < 1 ? "loading" : "starting");
  part("button").hidden = true;
  part("progress").hidden = false;
  if (share < 1) part("progress").value = share;
  else part("progress").removeAttribute("value");
}

/** Say why, and offer one button. @param {string} why @param {string} label @returns {Promise<void>} Its press. */
export function showObstacle(why, label) {
  say(why);
  document.querySelector("dialog[open]")?.close();
  for (const other of document.body.children) other.inert = other !== cover;
  part("progress").hidden = true;
  part("button").hidden = false;
  part("button").textContent = FACTS.sentences[FACTS.language][label];
  return new Promise((pressed) => (part("button").onclick = pressed));
}

export function hideLoader() {
  cover.hidden = true;
  for (const other of document.body.children) other.inert = false;
}
