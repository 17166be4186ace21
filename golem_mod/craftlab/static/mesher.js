/** Turns a chunk's blocks into the faces that can be seen, shaded in their corners. */

import { KINDS, LEVER, NORMALS, OPAQUE, fenceBetween, idOf } from "./blocks.js";
import { ACROSS_AND_UP, CORNERS, DAYLIGHT, FACES, FULL, Quads } from "./quads.js";
import { GROUND, SIDE, STRIDES } from "./rules.js";
import { add } from "./vec.js";
import { AROUND, CELLS, placeOf } from "./world.js";

/** @import { Vec } from "./vec.js" */
/** @import { Chunk, World } from "./world.js" */
/**
 * @typedef {{middle: Vec, colour: Vec, faces: number}} Halo `faces` has a bit for each open face.
 */

const PADDED = SIDE + 2;
const SHADE = [1, 0.8, 0.66, 0.54];
const MOST_HALOS = 48;
const EVERY_FACE = 0b111111;

/** The chunk and one layer of its neighbours, so that no look-up needs a bounds check. */
const padded = new Uint16Array(PADDED ** 3);
/** @type {(step: Vec) => number} */
const stride = ([x, y, z]) => (y * PADDED + x) * PADDED + z;
const PLACES = Array.from({ length: CELLS }, (_, cell) => placeOf(cell));
const PADDED_CELLS = PLACES.map((place) => stride(add(place, [1, 1, 1])));
const OUT = NORMALS.map(stride);
const BESIDE = ACROSS_AND_UP.map(([across, up]) =>
  CORNERS.map(([u, v]) => [u * stride(across), v * stride(up)]),
);
const lists = { solid: new Quads(), cutout: new Quads(), glassy: new Quads(), halos: new Quads() };
const lights = [1, 1, 1, 1];

/** The lists are reused by the next call. @param {World} world @param {Chunk} chunk */
export function mesh(world, chunk) {
  pad(world, chunk.key);
  for (const list of Object.values(lists)) list.clear();
  /** @type {Vec[]} */
  const levers = [];
  /** @type {Halo[]} */
  const halos = [];
  for (let cell = 0; cell < CELLS; cell++) {
    const block = chunk.blocks[cell];
    if (!block) continue;
    const { shape, glow } = KINDS[block];
    const faces = shape === "cube" ? addCube(cell, block) : addShape(cell, block);
    if (faces && glow) {
      halos.push({ middle: add(PLACES[cell], [0.5, 0.5, 0.5]), colour: glow, faces });
    }
    if (idOf(block) === LEVER) levers.push(add(chunk.origin, PLACES[cell]));
  }
  addHalos(halos);
  return { lists, levers };
}

/** @param {World} world @param {Vec} key */
function pad(world, key) {
  const [east, up, south] = STRIDES;
  for (const step of AROUND) {
    const blocks = world.blocksOf(add(key, step));
    // Under the world there is more bedrock, so that its underside is never drawn.
    const isUnderWorld = key[1] + step[1] < 0;
    const [xs, ys, zs] = step.map(touchingSpan);
    const shift = stride(add([1, 1, 1], step, SIDE));
    for (let y = ys[0]; y <= ys[1]; y++) {
      for (let x = xs[0]; x <= xs[1]; x++) {
        for (let z = zs[0]; z <= zs[1]; z++) {
          const block = isUnderWorld ? 16 * GROUND[0] : blocks[x * east + y * up + z * south];
          padded[shift + (y * PADDED + x) * PADDED + z] = block;
        }
      }
    }
  }
}

/** Along one axis, the first and last cells of a neighbour that are needed. @param {number} step */
function touchingSpan(step) {
  if (step === 0) return [0, SIDE - 1];
  return step < 0 ? [SIDE - 1, SIDE - 1] : [0, 0];
}

/** Returns a bit for each face that shows. @param {number} cell @param {number} block */
function addCube(cell, block) {
  const at = PADDED_CELLS[cell];
  const place = PLACES[cell];
  const kind = KINDS[block];
  let faces = 0;
  for (let face = 0; face < 6; face++) {
    const out = at + OUT[face];
    if (OPAQUE[padded[out]] || padded[out] === block) continue;
    faces |= 1 << face;
    for (let corner = 0; corner < 4; corner++) {
      const beside = BESIDE[face][corner];
      const walls = OPAQUE[padded[out + beside[0]]] + OPAQUE[padded[out + beside[1]]];
      const diagonal = walls === 2 ? 1 : OPAQUE[padded[out + beside[0] + beside[1]]];
      lights[corner] = kind.glow ? 1 : SHADE[walls + diagonal];
    }
    // A quad is split along its brighter diagonal, or a dark corner would smear across it.
    const first = lights[0] + lights[2] < lights[1] + lights[3] ? 1 : 0;
    const tile = kind.tiles[face];
    const colour = kind.glow ? FULL : DAYLIGHT[face];
    const list = lists[kind.pass];
    for (let i = first; i < first + 4; i++) {
      const corner = i & 3;
      const point = FACES[face][corner];
      const u = corner === 1 || corner === 2 ? 1 : 0;
      const v = corner < 2 ? 1 : 0;
      const x = place[0] + point[0];
      const y = place[1] + point[1];
      const z = place[2] + point[2];
      list.vertex(x, y, z, u, v, tile, colour, lights[corner]);
    }
  }
  return faces;
}

/** @param {number} cell @param {number} block */
function addShape(cell, block) {
  const [at, kind] = [PLACES[cell], KINDS[block]];
  const list = lists[kind.pass];
  if (kind.shape === "fence") {
    const { boxes } = fenceBetween(kind, (face) => padded[PADDED_CELLS[cell] + OUT[face]]);
    for (const box of boxes) list.part(at, box, kind.tiles);
  } else if (kind.shape === "boxes") {
    for (const box of kind.boxes) list.part(at, box, kind.tiles, kind.glow !== null);
  } else if (kind.shape === "plant") {
    for (const [x, z] of CORNERS) {
      list.quad(add(at, [0.5, 0.5, 0.5]), [0.35 * x, 0, 0.35 * z], [0, 0.5, 0], kind.tiles[2]);
    }
  }
  return EVERY_FACE;
}

/**
 * Halos add up, so in a crowd each is fainter, and a wall of lights gets only some.
 * @param {Halo[]} halos
 */
function addHalos(halos) {
  const step = Math.max(1, halos.length / MOST_HALOS);
  const strength = Math.min(1, 3 / Math.sqrt(halos.length));
  for (let i = 0; i < halos.length; i += step) {
    const { middle, colour, faces } = halos[Math.floor(i)];
    // A light that is set into a floor or a wall spills over it. Any other shines toward the eye.
    const onlyFace = NORMALS.findIndex((_, face) => faces === 1 << face);
    const liesFlat = onlyFace >= 0;
    for (const [u, v] of CORNERS) {
      const at = liesFlat ? cornerOfSpill(middle, onlyFace, u, v) : middle;
      lists.halos.vertex(...at, u, v, Number(liesFlat), colour, strength);
    }
  }
}

/** @param {Vec} middle @param {number} face @param {number} u @param {number} v */
function cornerOfSpill(middle, face, u, v) {
  const [across, up] = ACROSS_AND_UP[face];
  const justOutside = add(middle, NORMALS[face], 0.52);
  return add(add(justOutside, across, 2 * u), up, 2 * v);
}
