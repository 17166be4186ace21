/** Other players and mobs: little block figures that glide between the server's reports. */

import { picture, rough, tile, woven } from "./paint.js";
import { FULL } from "./quads.js";
import { CROWD_RANGE } from "./rules.js";
import { add, axes, distance, minus, mix, rgb, scale } from "./vec.js";

/** @import { Camera } from "./camera.js" */
/** @import { Quads } from "./quads.js" */
/** @import { Vec } from "./vec.js" */
/**
 * @typedef {{pos: Vec, yaw: number, pitch: number}} Pose
 * @typedef {object} Figure
 * @property {number} id
 * @property {string} name
 * @property {boolean} isPlayer
 * @property {number} stride How far through its walk it is, in radians.
 * @property {number} swing How widely its limbs move, from 0 to 1.
 * @property {Pose} [now]
 * @property {Pose} [goal]
 */

const SHIRTS = [0xe8504a, 0x3d8ee8, 0xf5b72e, 0x46b866, 0xa561d9, 0xf07ab0, 0x25b5b8].map(rgb);
const FACE = "hhhhhhhh hhhhhhhh h......h .we..ew. .we..ew. ........ ..m..m.. ...mm...";
const BACK = "hhhhhhhh hhhhhhhh hhhhhhhh hhhhhhhh hhhhhhhh hhhhhhhh .hhhhhh. ........";
const [MOB_HEAD, ...HEADS] = [
  [0x6fae5a, 0x35602c],
  [0xf2c9a0, 0xb5642a],
  [0xc68d5e, 0x2b1d14],
  [0x8a5a3a, 0x17110d],
].map(([skin, h]) => ({
  skin: rgb(skin),
  face: tile(picture(rough(skin, 0.02), { h, w: 0xffffff, e: 0x26303d, m: 0x7d3a30 }, FACE)),
  back: tile(picture(rough(skin, 0.02), { h }, BACK)),
}));
const CLOTH = tile(woven(0xffffff));
// Team-mates share one spot, and must not fill each other's view.
const NEAREST = 1.1;
const [LONGEST_GLIDE, NAME_RANGE, AT_REST] = [8, 24, 0.02];

export class Crowd {
  /** In the server's order, with ourselves among them. @type {Figure[]} */
  #figures = [];
  ownId = 0;

  /** @param {[number, string, boolean][]} who */
  meet(who) {
    const known = new Map(this.#figures.map((figure) => [figure.id, figure]));
    this.#figures = who.map(
      ([id, name, isPlayer]) => known.get(id) ?? { id, name, isPlayer, stride: 0, swing: 0 },
    );
  }

  /** @param {number[][]} poses Places are in sixteenths of a block. */
  place(poses) {
    poses.forEach(([x, y, z, yaw, pitch], index) => {
      this.#figures[index].goal = { pos: scale([x, y, z], 1 / 16), yaw, pitch };
    });
  }

  /** Returns whether anyone in view has moved. @param {number} seconds @param {Camera} camera */
  step(seconds, camera) {
    const part = 1 - Math.exp(-12 * seconds);
    let moved = false;
    for (const figure of this.#figures) {
      const { now, goal } = figure;
      if (!goal || figure.id === this.ownId) continue;
      const shown = shows(figure, camera);
      if (!now || distance(now.pos, goal.pos) > LONGEST_GLIDE) {
        figure.now = { ...goal };
      } else {
        const [ahead, tilt] = [distance(now.pos, goal.pos), goal.pitch - now.pitch];
        const turn = shorterTurn(now.yaw, goal.yaw);
        const unrest = ahead + figure.swing + (Math.abs(turn) + Math.abs(tilt)) / 50;
        if (unrest < AT_REST) continue;
        figure.stride += 2.4 * ahead * part;
        figure.swing += (Math.min(1, 3 * ahead) - figure.swing) * part;
        const yaw = (now.yaw + turn * part) % 360;
        figure.now = { pos: mix(now.pos, goal.pos, part), yaw, pitch: now.pitch + tilt * part };
      }
      moved ||= shown || shows(figure, camera);
    }
    return moved;
  }

  /** Returns the name tags to show. @param {Quads} quads @param {Camera} camera */
  draw(quads, camera) {
    return this.#figures.flatMap((figure) => {
      if (!figure.now || !shows(figure, camera)) return [];
      addFigure(quads, figure, figure.now, minus(figure.now.pos, camera.eye));
      const above = add(figure.now.pos, [0, 2.05, 0]);
      const point = distance(above, camera.eye) < NAME_RANGE && camera.project(above);
      return point ? [{ name: figure.name, ...point }] : [];
    });
  }
}

/** From -180 to 180 degrees. @param {number} from @param {number} to */
const shorterTurn = (from, to) => to - from - 360 * Math.round((to - from) / 360);

/** @param {Figure} figure @param {Camera} camera */
function shows({ now }, camera) {
  if (!now) return false;
  const away = distance(add(now.pos, [0, 1.5, 0]), camera.eye);
  return away > NEAREST && away < CROWD_RANGE && camera.sees(add(now.pos, [0, 1, 0]), 1.5);
}

/** @param {Quads} quads @param {Figure} figure @param {Pose} pose @param {Vec} feet */
function addFigure(quads, { id, isPlayer, stride, swing }, { yaw, pitch }, feet) {
  const head = isPlayer ? HEADS[id % HEADS.length] : MOB_HEAD;
  const shirt = isPlayer ? SHIRTS[id % SHIRTS.length] : rgb(0x5c6f52);
  const [right, up, front] = axes(yaw, 0);
  const [, crown, gaze] = axes(yaw, 0.6 * pitch);
  quads.box(
    add(add(feet, up, 1.32), crown, 0.25),
    crown,
    gaze,
    [0.5, 0.5, 0.5],
    FULL,
    head.back,
    head.face,
  );
  quads.box(add(feet, up, 1), up, front, [0.5, 0.64, 0.27], shirt, CLOTH);
  for (const side of [-1, 1]) {
    const angle = 40 * side * swing * Math.sin(stride);
    const [[, leg, shin], [, arm, wrist]] = [axes(yaw, angle), axes(yaw, -angle)];
    const hip = add(add(feet, up, 0.7), right, 0.125 * side);
    const shoulder = add(add(feet, up, 1.3), right, 0.35 * side);
    quads.box(add(hip, leg, -0.35), leg, shin, [0.23, 0.7, 0.24], rgb(0x39456b), CLOTH);
    quads.box(add(shoulder, arm, -0.2), arm, wrist, [0.2, 0.42, 0.22], scale(shirt, 0.92), CLOTH);
    quads.box(add(shoulder, arm, -0.52), arm, wrist, [0.17, 0.22, 0.19], head.skin);
  }
}
