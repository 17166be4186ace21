/** The player's own body: walking, falling, jumping and stepping up. */

import { FENCE_HEIGHT } from "./blocks.js";
import { BORDER, BOTTOM, EYE } from "./rules.js";
import { add, axes, clamp, floor, scale } from "./vec.js";

/** @import { Vec } from "./vec.js" */
/** @typedef {{ahead: number, aside: number, turn: number, tilt: number, jump: boolean}} Wish */

const [HALF_WIDTH, HEIGHT, STEP, SKIN] = [0.3, 1.8, 1.01, 1e-4];
const [WALK, JUMP, GRAVITY, FASTEST_FALL, TURN] = [4.6, 8.6, 28, 40, 130];
const SLICE = 1 / 60; // Short enough that the fastest fall cannot pass through a floor.

export class Body {
  /** @type {Vec} */
  pos = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  #grounded = false;
  /** Blocks covered on foot, for the sound of steps. */
  walked = 0;
  /** @type {Vec} */
  #velocity = [0, 0, 0];
  /** How far the eye trails below its place after a step up. */
  #crouch = 0;
  #world;

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.#world = world;
  }

  get eye() {
    return add(this.pos, [0, EYE - this.#crouch, 0]);
  }

  /** @param {{pos: Vec, yaw: number, pitch: number}} pose */
  place({ pos, yaw, pitch }) {
    Object.assign(this, { pos, yaw, pitch });
    this.#velocity = [0, 0, 0];
    this.#crouch = 0;
  }

  /** @param {number} right @param {number} down Both in degrees. */
  turn(right, down) {
    this.yaw = (this.yaw + right + 720) % 360;
    this.pitch = clamp(this.pitch + down, -90, 90);
  }

  /** @param {Wish} wish @param {number} seconds */
  step(wish, seconds) {
    if (wish.turn || wish.tilt)
      this.turn(TURN * wish.turn * seconds, (TURN / 2) * wish.tilt * seconds);
    const slices = Math.ceil(seconds / SLICE);
    for (let i = 0; i < slices; i++) this.#slice(wish, seconds / slices);
  }

  /** @param {Wish} wish @param {number} seconds */
  #slice({ ahead, aside, jump }, seconds) {
    this.#crouch = this.#crouch < 0.004 ? 0 : this.#crouch * Math.exp(-13 * seconds);
    if (this.#obstacle(this.pos)) {
      // A program has built where we stand, so we float out of the top.
      this.pos = add(this.pos, [0, 8 * seconds, 0]);
      this.#velocity = [0, 0, 0];
      return;
    }
    const [right, , forward] = axes(this.yaw, 0);
    const goal = scale(
      add(scale(forward, ahead), right, aside),
      WALK / Math.max(1, Math.hypot(ahead, aside)),
    );
    const velocity = this.#velocity;
    for (const axis of [0, 2]) {
      velocity[axis] += (goal[axis] - velocity[axis]) * (1 - Math.exp(-16 * seconds));
      if (Math.abs(velocity[axis]) < 0.02 && Math.abs(goal[axis]) < 0.02) velocity[axis] = 0;
      else this.#walk(axis, velocity[axis] * seconds);
    }
    if (this.#grounded) this.walked += Math.hypot(velocity[0], velocity[2]) * seconds;
    velocity[1] =
      jump && this.#grounded ? JUMP : Math.max(-FASTEST_FALL, velocity[1] - GRAVITY * seconds);
    const rise = velocity[1] * seconds;
    // In a very short frame, a fall of less than the skin would not find the floor.
    this.#fall(rise < 0 ? Math.min(rise, -2 * SKIN) : rise);
  }

  /** @param {number} axis @param {number} length */
  #walk(axis, length) {
    /** @type {Vec} */
    const to = [...this.pos];
    to[axis] = clamp(to[axis] + length, -BORDER, BORDER);
    const obstacle = this.#obstacle(to);
    if (obstacle) {
      const rise = obstacle.top - to[1];
      to[1] = obstacle.top;
      if (!this.#grounded || rise > STEP || this.#obstacle(to)) return;
      this.#crouch = Math.min(1.2, this.#crouch + rise);
    }
    this.pos = to;
  }

  /** @param {number} rise */
  #fall(rise) {
    const to = add(this.pos, [0, rise, 0]);
    const obstacle = this.#obstacle(to);
    this.#grounded = obstacle !== null && rise < 0;
    if (obstacle) {
      to[1] = rise < 0 ? obstacle.top : obstacle.bottom - HEIGHT;
      this.#velocity[1] = 0;
    }
    this.pos = to;
  }

  /** The highest and lowest points of whatever a body there would overlap. @param {Vec} feet */
  #obstacle(feet) {
    const low = add(feet, [-HALF_WIDTH, SKIN, -HALF_WIDTH]);
    const high = add(feet, [HALF_WIDTH, HEIGHT - SKIN, HALF_WIDTH]);
    const first = floor(add(low, [0, 1 - FENCE_HEIGHT, 0]));
    let [top, bottom] = [low[1] < BOTTOM ? BOTTOM : -Infinity, Infinity];
    for (let x = first[0]; x < high[0]; x++) {
      for (let y = first[1]; y < high[1]; y++) {
        for (let z = first[2]; z < high[2]; z++) {
          for (const box of this.#world.kind([x, y, z]).walls) {
            const [from, to] = box.map((corner) => add(corner, [x, y, z]));
            if (from.every((start, axis) => start < high[axis] && to[axis] > low[axis])) {
              [top, bottom] = [Math.max(top, to[1]), Math.min(bottom, from[1])];
            }
          }
        }
      }
    }
    return top === -Infinity ? null : { top, bottom };
  }
}
