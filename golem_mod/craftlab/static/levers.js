/** Levers are drawn afresh in each frame, so that they can swing. */

import { KINDS, LEVER, NORMALS, leverFace } from "./blocks.js";
import { ACROSS_AND_UP, FULL } from "./quads.js";
import { add, cross, distance, minus, rgb, scale } from "./vec.js";

/** @import { Quads } from "./quads.js" */
/** @import { Vec } from "./vec.js" */

const [SWING_MS, THROW, RANGE, MOST_SHOWN] = [220, 0.8, 36, 160];
const PLATE = KINDS[42 * 16].tiles[2];

export class Levers {
  /** When each moving lever was flipped. @type {Map<string, number>} */
  #flipped = new Map();

  /** @param {Vec} pos */
  flip(pos) {
    this.#flipped.set(pos.join(), performance.now());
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
      if (block >> 4 !== LEVER) continue;
      const [out, up] = [NORMALS[leverFace(block)], ACROSS_AND_UP[leverFace(block)][1]];
      const angle = (block & 8 ? -THROW : THROW) * this.#swing(pos);
      const along = add(scale(out, Math.cos(angle)), up, Math.sin(angle));
      const pivot = add(add(minus(pos, eye), [0.5, 0.5, 0.5]), out, -0.46);
      const [side, lit] = [cross(up, out), pos.join() === pointedAt?.join()];
      if (lit)
        quads.box(add(pivot, out, -0.02), up, out, [0.52, 0.68, 0.03], scale(rgb(0xffd83c), 1.3));
      quads.box(pivot, up, out, [0.4, 0.56, 0.08], scale(FULL, lit ? 1.25 : 0.95), PLATE);
      quads.box(pivot, up, out, [0.13, 0.36, 0.1], rgb(0x2a2c33));
      quads.box(add(pivot, along, 0.16), along, side, [0.07, 0.32, 0.08], rgb(0xc4955a));
      quads.box(
        add(pivot, along, 0.36),
        along,
        side,
        [0.15, 0.15, 0.15],
        scale(rgb(0xf04434), lit ? 1.4 : 1.1),
      );
    }
  }

  /** From -1 to 1, overshooting a little as a sprung switch does. @param {Vec} pos */
  #swing(pos) {
    const since = performance.now() - (this.#flipped.get(pos.join()) ?? -Infinity);
    const left = Math.min(1, since / SWING_MS) - 1;
    return 1 + 2 * left * left * (2.4 * left + 1.4);
  }
}
