/** What is under the pointer, and what a click there would use. */

import { KINDS, LEVER, NORMALS, idOf, isSign, leverFace } from "./blocks.js";
import { add, floor, minus, mix, rgb, scale } from "./vec.js";

/** @import { Camera } from "./camera.js" */
/** @import { Quads } from "./quads.js" */
/** @import { Box, Vec } from "./vec.js" */
/** @import { World } from "./world.js" */
/**
 * @typedef {object} Target
 * @property {Vec} pos The block that is pointed at.
 * @property {number} face
 * @property {Vec} [lever] The lever that a click flips.
 */

const SIGHT = 48;
/** @type {Vec} */
export const UP = [0, 1, 0];

/** @param {World} world @param {Vec} eye @param {Vec} ray @returns {Target | null} */
export function pointAt(world, eye, ray) {
  const pos = floor(eye);
  const next = ray.map((part, axis) =>
    part ? (pos[axis] + +(part > 0) - eye[axis]) / part : Infinity,
  );
  const limit = SIGHT / Math.hypot(...ray);
  for (let travelled = 0; travelled < limit;) {
    for (const box of KINDS[world.get(pos)].boxes) {
      const face = entryFace(minus(eye, pos), ray, box);
      if (face >= 0) return { pos, face, lever: leverFor(world, pos, face) };
    }
    travelled = Math.min(...next);
    const axis = next.indexOf(travelled);
    pos[axis] += Math.sign(ray[axis]);
    next[axis] += 1 / Math.abs(ray[axis]);
  }
  return null;
}

/**
 * The face by which a ray enters a box, or -1.
 * @param {Vec} from
 * @param {Vec} ray
 * @param {Box} box
 */
function entryFace(from, ray, [low, high]) {
  let [enter, leave, face] = [0, Infinity, -1];
  for (let axis = 0; axis < 3; axis++) {
    const times = [low, high].map((side) => (side[axis] - from[axis]) / (ray[axis] || 1e-12));
    if (Math.min(...times) > enter) {
      [enter, face] = [Math.min(...times), [4, 0, 2][axis] + +(ray[axis] < 0)];
    }
    leave = Math.min(leave, Math.max(...times));
  }
  return enter <= leave ? face : -1;
}

/**
 * A lever is small, so the sign above it and the block it is on count too.
 * @param {World} world
 * @param {Vec} pos
 * @param {number} face
 */
function leverFor(world, pos, face) {
  /** @param {Vec} at */
  const isLever = (at) => idOf(world.get(at)) === LEVER;
  if (isLever(pos)) return pos;
  if (isSign(world.get(pos))) return [minus(pos, UP)].find(isLever);
  for (const side of [face, ...NORMALS.keys()]) {
    const near = add(pos, NORMALS[side]);
    if (isLever(near) && leverFace(world.get(near)) === side) return near;
  }
  return undefined;
}

/** @param {World} world @param {Vec} pos @returns {Box} */
export function boundsOf(world, pos) {
  const [low, high] = KINDS[world.get(pos)].boxes[0] ?? [
    [0, 0, 0],
    [1, 1, 1],
  ];
  return [add(pos, low), add(pos, high)];
}

/**
 * Points of the view that show a block, the most central first.
 * @param {World} world
 * @param {Camera} camera
 * @param {Vec} pos
 */
export function pointsOn(world, camera, pos) {
  const [low, high] = boundsOf(world, pos);
  const [middle, size] = [mix(low, high, 0.5), minus(high, low)];
  const tries = NORMALS.map(([x, y, z]) =>
    add(middle, [x * size[0], y * size[1], z * size[2]], 0.45),
  );
  return [middle, ...tries].flatMap((place) => {
    const point = camera.project(place);
    const target = point && pointAt(world, camera.eye, camera.ray(point));
    return point && target?.pos.join() === pos.join() ? [point] : [];
  });
}

/** A frame round a box that is given relative to the eye. @param {Quads} quads @param {Box} box */
export function addOutline(quads, [low, high]) {
  const [middle, size] = [mix(low, high, 0.5), minus(high, low)];
  const thickness = 0.003 * Math.hypot(...middle);
  for (let edge = 0; edge < 12; edge++) {
    const along = edge >> 2;
    const [at, rod] = [scale(middle, 1), scale([1, 1, 1], thickness)];
    rod[along] += size[along];
    for (const turn of [1, 2]) {
      const axis = (along + turn) % 3;
      at[axis] = (edge & turn ? high : low)[axis];
    }
    quads.box(at, UP, [0, 0, 1], rod, rgb(0x20242c));
  }
}
