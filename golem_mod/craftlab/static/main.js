/** Craft Lab's 3D view, for any page to embed. */

import { openContext } from "./gpu.js";
import { Hud } from "./hud.js";
import { Session } from "./session.js";
import { sounds } from "./sounds.js";
import { View } from "./view.js";

/**
 * @typedef {object} Options
 * @property {Record<string, string>} texts The texts of the scope `lab`, by their whole keys.
 * @property {() => void} [onHome] Without it, the home button goes to the spawn.
 */

/**
 * Fill a container with the world. Returns null where there is no WebGL2.
 * @param {HTMLElement} container
 * @param {Options} options
 */
export function startWorld(container, { texts, onHome }) {
  const hud = new Hud(texts, onHome ? "lab.to-console" : "lab.to-start");
  const gl = openContext(hud.canvas);
  if (!gl) return null;
  if (getComputedStyle(container).position === "static") container.style.position = "relative";
  container.prepend(hud.root);
  const view = new View(gl, hud);
  new Session(view, hud, onHome).start();
  return {
    /** @param {string} name One of the sounds in sounds.js. "win" also throws confetti. */
    play(name) {
      sounds.play(name);
      if (name === "win") view.confetti.burst(view.camera);
    },
    /**
     * Point an arrow at each of these blocks, in place of any earlier ones.
     * @param {import("./vec.js").Vec[]} positions
     */
    mark(positions) {
      if (hud.marks.set(positions)) view.invalidate();
    },
  };
}
