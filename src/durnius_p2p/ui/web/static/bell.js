// Calling a player who is looking elsewhere: the tab's title changes, and two soft notes sound.

import { word } from "./words.js";

// A cookie, because each run has a new port, and browsers keep all other storage by port.
const MUTED = "durnius-muted=1";
const YEAR_SECONDS = 365 * 24 * 3600;

let wanted = false;
let audio = null;

export const isMuted = () => document.cookie.split("; ").includes(MUTED);

export function toggleSound() {
  document.cookie = `${MUTED}; path=/; samesite=strict; max-age=${isMuted() ? 0 : YEAR_SECONDS}`;
  chime();
}

export function callPlayer(alert) {
  document.title = alert ? `● ${word("wanted")} · Durnius` : "Durnius";
  if (alert && !wanted) chime();
  wanted = alert;
}

function chime() {
  // Browsers allow no sound before the first click or key.
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  [659, 880].forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.06, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.03, 0.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.8);
  });
}
