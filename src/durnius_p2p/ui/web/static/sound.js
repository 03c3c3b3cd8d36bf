// All sound, made here from tones and noise: the cards, and the call to a player who is looking elsewhere.

import { word } from "./words.js";

// A cookie, because each run has a new port, and browsers keep all other storage by port.
const MUTED = "durnius-muted=1";
const YEAR_SECONDS = 365 * 24 * 3600;

/** Each is a puff of noise around one frequency, which fades in about so many seconds. */
const RUSTLES = {
  place: { frequency: 1500, seconds: 0.05, loudness: 0.22 },
  draw: { frequency: 3400, seconds: 0.06, loudness: 0.06 },
  sweep: { frequency: 900, seconds: 0.26, loudness: 0.09 },
};

let wanted = false;
/** @type {{ context: AudioContext, noise: AudioBuffer } | null} */
let audio = null;

export const isMuted = () => document.cookie.split("; ").includes(MUTED);

export function toggleSound() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS.
  document.cookie = `${MUTED}; path=/; samesite=strict; max-age=${isMuted() ? 0 : YEAR_SECONDS}`;
  wakeSound();
  chime();
}

/** Browsers let sound begin only during a click or a key press. */
export function wakeSound() {
  if (isMuted()) return;
  if (!audio) {
    const context = new AudioContext();
    const noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
    audio = { context, noise };
  }
  if (audio.context.state !== "running") audio.context.resume();
}

/** @param {boolean} alert */
export function callPlayer(alert) {
  document.title = alert ? `● ${word("wanted")} · Durnius` : "Durnius";
  if (alert && !wanted) chime();
  wanted = alert;
}

/** Sounds given to a sleeping context would all come at once when it wakes. */
const speaker = () => (audio?.context.state === "running" && !isMuted() ? audio : null);

function chime() {
  const context = speaker()?.context;
  if (!context) return;
  [659, 880].forEach((frequency, at) => {
    const tone = new OscillatorNode(context, { frequency });
    sound(tone, tone, { delay: at * 0.11, seconds: 0.4, loudness: 0.06 });
  });
}

/**
 * @param {keyof typeof RUSTLES} kind
 * @param {number} delay In seconds.
 */
export function rustle(kind, delay) {
  const { context, noise } = speaker() ?? {};
  if (!context) return;
  const { frequency, ...shape } = RUSTLES[kind];
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 0.8 });
  sound(source, source.connect(filter), { delay, ...shape });
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or what it passes through.
 * @param {{ delay: number, seconds: number, loudness: number }} shape
 */
function sound(source, output, { delay, seconds, loudness }) {
  const { context } = source;
  const start = context.currentTime + delay;
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setTargetAtTime(loudness, start, seconds / 40);
  volume.gain.setTargetAtTime(0, start + seconds / 8, seconds / 3);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + seconds * 2.5);
}
