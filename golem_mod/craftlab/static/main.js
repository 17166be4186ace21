/** Craft Lab's 3D view, for any page to embed. */

import { Game } from "./game.js";
import { openContext } from "./gpu.js";
import { Hud } from "./hud.js";
import { pointsOn } from "./pointing.js";
import { View } from "./view.js";

/** @import { Point } from "./controls.js" */
/**
 * @typedef {object} Stats
 * @property {number} frames Drawn so far.
 * @property {number} drawMs Script time spent on them.
 * @property {number} drawCalls In the last frame.
 * @property {number} quads In the last frame.
 * @property {number} chunksMeshed So far.
 * @property {number} meshMs Time spent on them.
 */

/**
 * Fill a container with the world. Returns null where there is no WebGL2.
 * @param {HTMLElement} container
 * @param {{onHome?: () => void}} [options] Without `onHome`, the home button goes to the spawn.
 */
export function startWorld(container, { onHome } = {}) {
  const hud = new Hud(onHome ? "Back to the console" : "Back to the start");
  const gl = openContext(hud.canvas);
  if (!gl) return null;
  if (getComputedStyle(container).position === "static") container.style.position = "relative";
  container.prepend(hud.root);
  const view = new View(gl, hud);
  const game = new Game(view, hud, onHome);

  /** @param {Point} point */
  const onPage = ({ x, y }) => {
    const { left, top } = hud.canvas.getBoundingClientRect();
    return { x: left + x, y: top + y };
  };

  const craftlab = {
    /** Resolves once the world around the player has been drawn. */
    ready: game.ready,
    stats: view.stats,
    get player() {
      const { pos, yaw, pitch, grounded } = game.body;
      return { name: game.name, pos, x: pos[0], y: pos[1], z: pos[2], yaw, pitch, grounded };
    },
    /** @param {string} name One of the sounds in sounds.js, such as "win". */
    play(name) {
      game.sounds.play(name);
      if (name === "win") view.confetti.burst(game.body.eye, game.body.yaw);
    },
    /**
     * A place in the browser's window, or null if it is behind the eye.
     * @param {import("./vec.js").Vec} place
     */
    project(...place) {
      view.follow(game.body);
      const point = view.camera.project(place);
      return point && onPage(point);
    },
    /**
     * Where a click would land on a block, or null if it is hidden.
     * @param {import("./vec.js").Vec} pos
     */
    locate(...pos) {
      view.follow(game.body);
      const points = pointsOn(view.world, view.camera, pos).map(onPage);
      const open = [hud.canvas, hud.stick, hud.knob];
      return (
        points.find(({ x, y }) => open.some((each) => each === document.elementFromPoint(x, y))) ??
        null
      );
    },
    /**
     * A block's id and data value, as this browser knows them.
     * @param {import("./vec.js").Vec} pos
     */
    block: (...pos) => [view.world.get(pos) >> 4, view.world.get(pos) & 15],
  };
  Object.assign(window, { craftlab });
  return craftlab;
}
