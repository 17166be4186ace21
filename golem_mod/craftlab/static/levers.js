/** Levers are drawn afresh in each frame, so that they can swing. */

import { IRON, LEVER, NORMALS, SOUTH_FACE, TOP_FACE, idOf, isOn, leverFace } from "./blocks.js";
import { reducedMotion } from "./dom.js";
import { ACROSS_AND_UP, FULL } from "./quads.js";
import { UP, add, cross, distance, minus, rgb, scale } from "./vec.js";

/** @import { Quads } from "./quads.js" */
/** @import { Vec } from "./vec.js" */

const [SWING_MS, RANGE, MOST_SHOWN] = [220, 36, 160];
const [WALL_THROW, FLOOR_THROW] = [0.8, 0.58];
const [SLOT, STICK, KNOB] = [0x2a2c33, 0xd9a560, 0xf04434].map(rgb);
const GLOW = scale(rgb(0xffd83c), 1.3);

export class Levers {
  /** When each moving lever was flipped. @type {Map<string, number>} */
  #flipped = new Map();

  /** @param {Vec} pos */
  flip(pos) {
    if (!reducedMotion.matches) this.#flipped.set(pos.join(), performance.now());
  }

  /** Returns whether any lever has moved since the last call. */
  step() {
    const moving = this.#flipped.size > 0;
    for (const [name, time] of this.#flipped) {
      if (performance.now() - time > SWING_MS) this.#flipped.delete(name);
    }
    return moving;
  }

  /**
   * @param {Quads} quads @param {import("./world.js").World} world
   * @param {Vec[]} places Nearest first. @param {Vec} eye @param {Vec} [pointedAt]
   */
  draw(quads, world, places, eye, pointedAt) {
    for (const pos of places.filter((pos) => distance(pos, eye) < RANGE).slice(0, MOST_SHOWN)) {
      const block = world.get(pos);
      if (idOf(block) !== LEVER) continue;
      const face = leverFace(block);
      const foot = add(add(minus(pos, eye), [0.5, 0.5, 0.5]), NORMALS[face], -0.5);
      const lean = this.#swing(pos) * (isOn(block) ? -1 : 1);
      const lit = pos.join() === pointedAt?.join();
      if (face === TOP_FACE) addFloorLever(quads, foot, lean, lit);
      else addWallLever(quads, foot, face, lean, lit);
    }
  }

  /** From -1 to 1, overshooting a little as a sprung switch does. @param {Vec} pos */
  #swing(pos) {
    const since = performance.now() - (this.#flipped.get(pos.join()) ?? -Infinity);
    const left = Math.min(1, since / SWING_MS) - 1;
    return 1 + 2 * left * left * (2.4 * left + 1.4);
  }
}

/**
 * It swings from west to east. From the south, one that swung toward the eye would barely move.
 * @param {Quads} quads @param {Vec} foot @param {number} lean @param {boolean} lit
 */
function addFloorLever(quads, foot, lean, lit) {
  const south = NORMALS[SOUTH_FACE];
  const angle = FLOOR_THROW * lean;
  /** @type {Vec} */
  const along = [-Math.sin(angle), Math.cos(angle), 0];
  const pivot = add(foot, UP, 0.14);
  const metal = lit ? GLOW : scale(FULL, 1.05);
  quads.box(add(foot, UP, 0.04), UP, south, [0.74, 0.08, 0.5], metal, IRON);
  quads.box(add(foot, UP, 0.13), UP, south, [0.5, 0.12, 0.34], scale(SLOT, 1.7));
  quads.box(add(foot, UP, 0.22), UP, south, [0.32, 0.08, 0.34], scale(SLOT, 1.7));
  quads.box(pivot, along, south, [0.11, 0.11, 0.4], metal);
  quads.box(add(pivot, along, 0.22), along, south, [0.11, 0.44, 0.11], scale(STICK, 1.1));
  quads.box(
    add(pivot, along, 0.5),
    along,
    south,
    [0.25, 0.25, 0.25],
    scale(KNOB, lit ? 1.4 : 1.15),
  );
}

/**
 * @param {Quads} quads @param {Vec} foot @param {number} face @param {number} lean
 * @param {boolean} lit
 */
function addWallLever(quads, foot, face, lean, lit) {
  const [out, [, up]] = [NORMALS[face], ACROSS_AND_UP[face]];
  const angle = WALL_THROW * lean;
  const along = add(scale(out, Math.cos(angle)), up, Math.sin(angle));
  const [pivot, side] = [add(foot, out, 0.04), cross(up, out)];
  if (lit) quads.box(add(pivot, out, -0.02), up, out, [0.52, 0.68, 0.03], GLOW);
  quads.box(pivot, up, out, [0.4, 0.56, 0.08], scale(FULL, lit ? 1.25 : 0.95), IRON);
  quads.box(pivot, up, out, [0.13, 0.36, 0.1], SLOT);
  quads.box(add(pivot, along, 0.16), along, side, [0.07, 0.32, 0.08], STICK);
  quads.box(add(pivot, along, 0.36), along, side, [0.15, 0.15, 0.15], scale(KNOB, lit ? 1.4 : 1.1));
}
