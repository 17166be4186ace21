/** What is under the pointer, and what a click there would use. */

import {
  LEVER,
  NORMALS,
  TOP_FACE,
  WALL_SIGN,
  idOf,
  isSign,
  leverFace,
  signFace,
} from "./blocks.js";
import { CORNERS } from "./quads.js";
import { DOWN, UP, add, clamp, floor, minus, mix, rgb, scale, stretch } from "./vec.js";

/** @import { Board } from "./boards.js" */
/** @import { Quads } from "./quads.js" */
/** @import { Box, Vec } from "./vec.js" */
/** @import { World } from "./world.js" */
/**
 * @typedef {object} Target
 * @property {Vec} pos The block that is pointed at.
 * @property {number} face
 * @property {Vec} [lever] The lever that a click flips.
 * @property {Board} [board] The board that the block is part of.
 */
/** @typedef {{face: number, after: number}} Entry `after` is in lengths of the ray. */

const SIGHT = 48;

/**
 * A tall board is larger than its signs, so boards are looked for apart from blocks.
 * @param {World} world @param {Board[]} boards @param {Vec} eye @param {Vec} ray
 * @returns {Target | null}
 */
export function pointAt(world, boards, eye, ray) {
  /** @type {(Entry & {pos: Vec, board?: Board}) | null} */
  let nearest = firstBlock(world, eye, ray);
  for (const board of boards) {
    const entry = enter(eye, ray, board.box);
    if (!entry || (nearest && entry.after > nearest.after + 1e-6)) continue;
    const [x, top, z] = board.pos;
    const y = clamp(Math.floor(eye[1] + entry.after * ray[1]), top - board.signs.length + 1, top);
    nearest = { ...entry, pos: [x, y, z], board };
  }
  if (!nearest) return null;
  const { pos, face, board } = nearest;
  return { pos, face, board, lever: leverFor(world, pos, face) };
}

/** @param {World} world @param {Vec} eye @param {Vec} ray */
function firstBlock(world, eye, ray) {
  const pos = floor(eye);
  /** For each axis, how far along the ray its next block starts. */
  const next = ray.map((part, axis) => {
    const edge = part > 0 ? pos[axis] + 1 : pos[axis];
    return part ? (edge - eye[axis]) / part : Infinity;
  });
  const limit = SIGHT / Math.hypot(...ray);
  let travelled = 0;
  while (travelled < limit) {
    for (const box of world.kind(pos).boxes) {
      const entry = enter(minus(eye, pos), ray, box);
      if (entry) return { ...entry, pos };
    }
    travelled = Math.min(...next);
    const axis = next.indexOf(travelled);
    pos[axis] += Math.sign(ray[axis]);
    next[axis] += 1 / Math.abs(ray[axis]);
  }
  return null;
}

/**
 * Where a ray enters a box.
 * @param {Vec} from @param {Vec} ray @param {Box} box @returns {Entry | null}
 */
function enter(from, ray, [low, high]) {
  let [after, leaves, face] = [0, Infinity, -1];
  for (let axis = 0; axis < 3; axis++) {
    const times = [low, high].map((side) => (side[axis] - from[axis]) / (ray[axis] || 1e-12));
    if (Math.min(...times) > after) {
      after = Math.min(...times);
      face = NORMALS.findIndex((normal) => normal[axis] * ray[axis] < 0);
    }
    leaves = Math.min(leaves, Math.max(...times));
  }
  return face >= 0 && after <= leaves ? { face, after } : null;
}

/**
 * A lever is small, so the block that it is on counts too, and so do the signs that name it.
 * @param {World} world @param {Vec} pos @param {number} face
 */
function leverFor(world, pos, face) {
  const block = world.get(pos);
  if (idOf(block) === LEVER) return pos;
  if (!isSign(block)) return leverOn(world, pos, [face, ...NORMALS.keys()]);
  const below = add(pos, DOWN);
  if (idOf(world.get(below)) === LEVER && !deskSignOf(world, below)) return below;
  if (idOf(block) !== WALL_SIGN) return undefined;
  return leverOn(world, minus(pos, NORMALS[signFace(block)]), [TOP_FACE]);
}

/** @param {World} world @param {Vec} support @param {number[]} faces In the order to try. */
function leverOn(world, support, faces) {
  const face = faces.find((face) => {
    const block = world.get(add(support, NORMALS[face]));
    return idOf(block) === LEVER && leverFace(block) === face;
  });
  return face === undefined ? undefined : add(support, NORMALS[face]);
}

/** Where the sign is on the block under a floor lever. @param {World} world @param {Vec} lever */
export function deskSignOf(world, lever) {
  if (leverFace(world.get(lever)) !== TOP_FACE) return undefined;
  const sides = NORMALS.map((normal) => add(add(lever, DOWN), normal));
  return sides.find((at, face) => world.sign(at) && signFace(world.get(at)) === face);
}

/** A frame round a box that is given relative to the eye. @param {Quads} quads @param {Box} box */
export function addOutline(quads, [low, high]) {
  const [middle, size] = [mix(low, high, 0.5), minus(high, low)];
  const thickness = 0.003 * Math.hypot(...middle);
  const half = scale(size, 0.5);
  for (const [u, v] of CORNERS) {
    /** From the box's middle to that of an edge along x, along y and along z. @type {Vec[]} */
    const edges = [
      [0, u, v],
      [u, 0, v],
      [u, v, 0],
    ];
    edges.forEach((edge, along) => {
      const rod = scale([1, 1, 1], thickness);
      rod[along] += size[along];
      quads.box(add(middle, stretch(edge, half)), UP, [0, 0, 1], rod, rgb(0x20242c));
    });
  }
}
