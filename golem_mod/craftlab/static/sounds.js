/** Short sounds, made from oscillators and noise. A page can use these without the 3D view. */

/**
 * @typedef {object} Shape
 * @property {number} [swell] The share of its length in which a note grows loud.
 * @property {number} [hold] The share after which it dies away.
 * @property {number} [wobble] How many times a second its pitch wavers.
 * @property {number} [muffle] The frequency above which it is cut off.
 */
/**
 * A wave, its start and length in seconds, the pitches that it glides through, and its loudness.
 * The pitch of noise is the band that is let through.
 * @typedef {[OscillatorType | "noise", number, number, number[], number, Shape?]} Note
 */

/** A struck bar: its tone, and a brief high ring. @type {(...values: number[]) => Note[]} */
const bell = (start, length, pitch, loudness) => [
  ["sine", start, length, [pitch], loudness],
  ["sine", start, length / 3, [2.76 * pitch], loudness / 4],
];

/** A knock on something hollow. @type {(...values: number[]) => Note[]} */
const knock = (start, pitch, loudness) => [
  ["triangle", start, 0.14, [pitch, pitch / 2], loudness],
  ["noise", start, 0.05, [4 * pitch], loudness],
];

/** Wood that sticks and slips. @type {(length: number, pitches: number[]) => Note} */
const creak = (length, pitches) => {
  const shape = { swell: 0.2, hold: 0.8, wobble: 31, muffle: 1700 };
  return ["sawtooth", 0, length, pitches, 0.06, shape];
};

/** One syllable of a small, rumbling voice. @type {(pitches: number[], index: number) => Note} */
const syllable = (pitches, index) => {
  const shape = { swell: 0.15, hold: 0.6, muffle: 1100 };
  return ["square", 0.095 * index, 0.085, pitches, 0.06, shape];
};

// A tablet's speaker has nothing below about 200 Hz, so low sounds need overtones or noise.
/** @type {Record<string, Note[]>} */
const SOUNDS = {
  on: [
    ["square", 0, 0.03, [900, 500], 0.07],
    ["square", 0.05, 0.06, [620, 700], 0.06],
  ],
  off: [
    ["square", 0, 0.03, [800, 450], 0.07],
    ["square", 0.05, 0.06, [480, 400], 0.06],
  ],
  lamp: [["sine", 0, 0.2, [880, 1175], 0.08]],
  hit: [["triangle", 0, 0.08, [220, 90], 0.22]],
  step: [["triangle", 0, 0.06, [130, 60], 0.09]],
  chat: [["sine", 0, 0.09, [740], 0.05]],
  win: [
    ["triangle", 0, 0.2, [523], 0.2],
    ["triangle", 0.11, 0.2, [659], 0.2],
    ["triangle", 0.22, 0.2, [784], 0.2],
    ["triangle", 0.36, 0.9, [659], 0.13],
    ["triangle", 0.36, 0.9, [784], 0.13],
    ["triangle", 0.36, 0.9, [1047], 0.13],
  ],
  yes: [...bell(0, 0.2, 659, 0.17), ...bell(0.1, 0.45, 988, 0.17)],
  no: [
    ["triangle", 0, 0.13, [311, 294], 0.17, { hold: 0.5 }],
    ["triangle", 0.14, 0.26, [247, 208], 0.17, { hold: 0.5 }],
  ],
  jump: [["square", 0, 0.26, [240, 200, 380, 620, 760], 0.07, { hold: 0.5, muffle: 2200 }]],
  land: [...knock(0, 190, 0.3), ["noise", 0.02, 0.18, [500, 250], 0.25]],
  fall: [
    ["sine", 0, 0.9, [1250, 1300, 950, 600, 260], 0.12, { swell: 0.06, hold: 0.85, wobble: 7 }],
    ["noise", 0, 0.9, [2600, 700], 0.03, { swell: 0.06, hold: 0.85 }],
  ],
  splat: [
    ["noise", 0, 0.3, [1900, 600, 260], 0.4, { hold: 0.15 }],
    ["triangle", 0, 0.16, [240, 70], 0.22],
    ["sine", 0.17, 0.07, [300, 700], 0.1],
    ["sine", 0.28, 0.06, [380, 900], 0.06],
  ],
  bonk: [...knock(0, 520, 0.24), ["sine", 0.03, 0.45, [330, 250], 0.14, { hold: 0.2, wobble: 16 }]],
  chest: [
    creak(0.26, [110, 170, 260]),
    ...[784, 988, 1175, 1568].flatMap((pitch, i) => bell(0.26 + 0.07 * i, 0.5, pitch, 0.1)),
  ],
  tick: [
    ["sine", 0, 0.04, [1250, 1050], 0.13],
    ["noise", 0, 0.02, [3200], 0.1],
  ],
  roll: [
    ["noise", 0, 0.95, [260, 380, 220], 0.3, { swell: 0.15, hold: 0.7 }],
    ...[0.05, 0.13, 0.33, 0.42, 0.66, 0.77].flatMap((start) => knock(start, 330, 0.07)),
  ],
  door: [creak(0.38, [210, 300, 250, 150]), ...knock(0.38, 210, 0.25)],
  drop: [["sine", 0, 0.12, [820, 330], 0.17], ...knock(0.12, 300, 0.2), ...knock(0.25, 340, 0.07)],
  gem: [...bell(0, 0.12, 1319, 0.12), ...bell(0.07, 0.5, 1976, 0.12)],
  sizzle: [
    ["noise", 0, 0.75, [4200, 6500], 0.11, { swell: 0.05, hold: 0.45 }],
    ["noise", 0.1, 0.02, [2400], 0.3],
    ["noise", 0.23, 0.02, [3100], 0.3],
    ["noise", 0.31, 0.02, [2000], 0.25],
    ["noise", 0.49, 0.02, [2800], 0.2],
  ],
  groan: [
    ["sawtooth", 0, 0.85, [130, 165, 140, 98], 0.09, { swell: 0.25, hold: 0.7, muffle: 750 }],
    ["sawtooth", 0, 0.85, [133, 161, 144, 95], 0.05, { swell: 0.3, hold: 0.7, muffle: 500 }],
  ],
  talk: [
    [220, 262],
    [294, 247],
    [196, 233],
    [262, 330],
  ].map(syllable),
  star: [
    ...[784, 1047, 1319, 1568].flatMap((pitch, i) => bell(0.08 * i, 0.35, pitch, 0.12)),
    ["sine", 0.34, 0.9, [2093], 0.1, { hold: 0.15, wobble: 6 }],
    ["triangle", 0.34, 0.9, [1047], 0.1],
  ],
  whoosh: [["noise", 0, 0.42, [350, 1900, 600], 0.28, { swell: 0.45, hold: 0.55 }]],
};
const SETTING = "craftlab-muted";
const SILENT = 0.0005; // A ramp cannot reach 0.
const SHORTEST_SWELL = 0.004; // A note that starts at once clicks.
const SHORTEST_REPEAT = 0.08;
const WOBBLE_CENTS = 45;

class Sounds {
  muted = false;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Map<string, number>} */
  #lastPlayed = new Map();

  constructor() {
    try {
      this.muted = localStorage.getItem(SETTING) === "true";
    } catch {
      // Some school browsers forbid storage. The setting then lasts until the page closes.
    }
    // Browsers let sound start only from a gesture, and Safari is the choosiest about which.
    for (const type of ["pointerup", "touchend", "keydown"]) {
      addEventListener(type, () => this.#wake(), true);
    }
  }

  toggle() {
    this.muted = !this.muted;
    this.#wake();
    try {
      localStorage.setItem(SETTING, String(this.muted));
    } catch {
      // As above.
    }
  }

  /** @param {string} name */
  play(name) {
    const audio = this.#audio;
    if (this.muted || audio?.state !== "running") return;
    // A whole column of lamps lights in one tick, and should ring once.
    if (audio.currentTime - (this.#lastPlayed.get(name) ?? -1) < SHORTEST_REPEAT) return;
    this.#lastPlayed.set(name, audio.currentTime);
    for (const note of SOUNDS[name] ?? []) playNote(audio, note);
  }

  #wake() {
    if (this.muted) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") void this.#audio.resume();
  }
}

/** @param {AudioContext} audio @param {Note} note */
function playNote(audio, [wave, delay, length, pitches, loudness, shape = {}]) {
  const { swell = 0, hold = 0, wobble, muffle } = shape;
  const start = audio.currentTime + delay;
  const end = start + length;
  const voice = wave === "noise" ? hiss(audio, start, end) : hum(audio, wave, start, end);
  voice.frequency.setValueAtTime(pitches[0], start);
  for (let i = 1; i < pitches.length; i++) {
    const time = start + (length * i) / (pitches.length - 1);
    voice.frequency.exponentialRampToValueAtTime(pitches[i], time);
  }
  if (wobble) {
    const waver = hum(audio, "sine", start, end);
    waver.frequency.value = wobble;
    waver.connect(new GainNode(audio, { gain: WOBBLE_CENTS })).connect(voice.detune);
  }
  const volume = new GainNode(audio, { gain: 0 });
  const loudFrom = start + Math.max(SHORTEST_SWELL, swell * length);
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(loudness, loudFrom);
  volume.gain.setValueAtTime(loudness, Math.max(loudFrom, start + hold * length));
  volume.gain.exponentialRampToValueAtTime(SILENT, end);
  const heard = muffle ? voice.connect(new BiquadFilterNode(audio, { frequency: muffle })) : voice;
  heard.connect(volume).connect(audio.destination);
}

/**
 * @param {AudioContext} audio @param {OscillatorType} type
 * @param {number} start @param {number} end
 */
function hum(audio, type, start, end) {
  const oscillator = new OscillatorNode(audio, { type });
  oscillator.start(start);
  oscillator.stop(end);
  return oscillator;
}

/** @param {AudioContext} audio @param {number} start @param {number} end */
function hiss(audio, start, end) {
  const { sampleRate } = audio;
  const buffer = audio.createBuffer(1, Math.ceil((end - start) * sampleRate), sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.start(start);
  const band = new BiquadFilterNode(audio, { type: "bandpass" });
  source.connect(band);
  return band;
}

export const sounds = new Sounds();
