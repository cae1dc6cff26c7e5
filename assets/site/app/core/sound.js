// Every sound is synthesised here, so there is nothing to load.

import { settings } from "./settings.js";

/**
 * @typedef {object} Voice
 * @property {number} hz The pitch, or for noise the middle of its band.
 * @property {number} ms How long it takes to die away.
 * @property {number} [at] When it starts, in milliseconds.
 * @property {number} [toHz] Where the pitch slides to.
 * @property {number} [level]
 * @property {OscillatorType | "noise"} [wave]
 */

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @param {Partial<Voice>} [voice]
 * @returns {Voice[]}
 */
function tune(pitches, gap, voice = {}) {
  return pitches.map((hz, at) => ({ hz, at: at * gap, ms: at === pitches.length - 1 ? gap * 5 : gap * 2, ...voice }));
}

/** @type {Record<string, Voice[]>} */
const SOUNDS = {
  select: [{ hz: 740, toHz: 990, ms: 90 }],
  refused: tune([196, 165], 110, { wave: "square", ms: 130, level: 0.3 }),
  notice: tune([660, 880], 90, { wave: "sine", level: 0.5 }),
  hurry: tune([988, 988, 988], 110, { wave: "square", ms: 60, level: 0.25 }),
  computer: tune([523, 392], 70, { level: 0.45, wave: "sine" }),
  win: [...tune([523, 659, 784, 1047], 120), ...tune([262, 330, 392, 523], 120, { level: 0.3, wave: "sine" })],
  lose: tune([392, 370, 311, 262], 190),
  draw: tune([440, 440], 160),
  stone: [
    { hz: 2600, ms: 35, wave: "noise", level: 1.6 },
    { hz: 820, toHz: 560, ms: 55, wave: "sine" },
    { hz: 210, ms: 110, wave: "sine" },
  ],
  card: [{ hz: 1400, toHz: 4200, ms: 120, wave: "noise", level: 1.2 }],
  dice: [0, 70, 120, 200, 250].map((at) => ({ hz: 1900 + at * 4, at, ms: 30, wave: "noise", level: 1.4 })),
  medal: [...tune([2093, 2794], 60, { wave: "sine", level: 0.4 }), { hz: 5200, ms: 30, wave: "noise" }],
  lamp: [{ hz: 1175, ms: 45, wave: "square", level: 0.18 }],
  wheel: tune([784, 988, 1175, 1568, 1175, 1568], 75, { wave: "square", level: 0.18 }),
  gain: tune([587, 740, 880], 65),
  loss: [{ hz: 330, toHz: 140, ms: 320 }],
};

/** @type {AudioContext | undefined} */
let context;

/**
 * Plays a sound, or nothing where audio is missing or blocked.
 * @param {string} name A cue of the engine's, or one of the page's own. One with no sound of its own gets `select`.
 */
export function playSound(name) {
  if (settings.volume === 0 || navigator.userActivation?.hasBeenActive === false) return;
  try {
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
    for (const voice of SOUNDS[name] ?? SOUNDS.select) sound(context, voice);
  } catch {
    // The game is the same in silence.
  }
}

/**
 * @param {AudioContext} audio
 * @param {Voice} voice
 */
function sound(audio, { hz, ms, at = 0, toHz = hz, level = 0.7, wave = "triangle" }) {
  const start = audio.currentTime + at / 1000;
  const end = start + ms / 1000;
  const source = wave === "noise" ? noise(audio, ms) : new OscillatorNode(audio, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : new BiquadFilterNode(audio, { type: "bandpass" });
  pitched.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, end);
  const envelope = new GainNode(audio, { gain: 0 });
  const peak = (level * settings.volume) / 100;
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(peak, start + 0.003);
  envelope.gain.exponentialRampToValueAtTime(peak / 200, end);
  if (pitched !== source) source.connect(pitched);
  pitched.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(end);
}

/**
 * @param {AudioContext} audio
 * @param {number} ms
 */
function noise(audio, ms) {
  const buffer = audio.createBuffer(1, Math.ceil((audio.sampleRate * ms) / 1000), audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
