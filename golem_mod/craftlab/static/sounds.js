/** Short sounds, made from oscillators. */

/**
 * A note is its start and length in seconds, its first and last pitch, and its loudness.
 * @type {Record<string, [OscillatorType, ...number[][]]>}
 */
const SOUNDS = {
  on: ["square", [0, 0.03, 900, 500, 0.07], [0.05, 0.06, 620, 700, 0.06]],
  off: ["square", [0, 0.03, 800, 450, 0.07], [0.05, 0.06, 480, 400, 0.06]],
  lamp: ["sine", [0, 0.2, 880, 1175, 0.08]],
  hit: ["triangle", [0, 0.08, 220, 90, 0.22]],
  step: ["triangle", [0, 0.06, 130, 60, 0.09]],
  chat: ["sine", [0, 0.09, 740, 740, 0.05]],
  no: ["triangle", [0, 0.1, 240, 220, 0.16], [0.11, 0.16, 190, 160, 0.16]],
  win: [
    "triangle",
    ...[523, 659, 784].map((pitch, i) => [0.11 * i, 0.2, pitch, pitch, 0.2]),
    ...[659, 784, 1047].map((pitch) => [0.36, 0.9, pitch, pitch, 0.13]),
  ],
};
const SETTING = "craftlab-muted";

export class Sounds {
  muted = false;
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {Record<string, number>} */
  #lastPlayed = {};

  constructor() {
    try {
      this.muted = localStorage.getItem(SETTING) === "true";
    } catch {
      // Some school browsers forbid storage. The setting then lasts until the page closes.
    }
    // Browsers let sound start only from a gesture.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake(), true);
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
    if (this.muted || audio?.state !== "running" || !(name in SOUNDS)) return;
    // A whole column of lamps lights in one tick, and should ring once.
    if (audio.currentTime - (this.#lastPlayed[name] ?? -1) < 0.08) return;
    this.#lastPlayed[name] = audio.currentTime;
    const [type, ...notes] = SOUNDS[name];
    for (const [delay, length, from, to, loudness] of notes) {
      const start = audio.currentTime + delay;
      const [tone, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio)];
      tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
      volume.gain
        .setValueAtTime(loudness, start)
        .exponentialRampToValueAtTime(0.001, start + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + length);
    }
  }

  #wake() {
    if (this.muted) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") void this.#audio.resume();
  }
}
