/** Turns a chunk's blocks into the faces that can be seen, shaded in their corners. */

import { KINDS, LEVER, NORMALS, OPAQUE, idOf } from "./blocks.js";
import { ACROSS_AND_UP, CORNERS, DAYLIGHT, FACES, FULL, Quads } from "./quads.js";
import { add } from "./vec.js";

/** @import { Vec } from "./vec.js" */
/** @import { Kind } from "./blocks.js" */
/** @import { Chunk, World } from "./world.js" */
/**
 * @typedef {{middle: Vec, colour: Vec, faces: number}} Halo `faces` has a bit for each open face.
 */

const SIDE = 18;
const SHADE = [1, 0.8, 0.66, 0.54];
const MOST_HALOS = 48;

/** The chunk and one layer of its neighbours, so that no look-up needs a bounds check. */
const padded = new Uint16Array(SIDE ** 3);
/** @type {(step: Vec) => number} */
const stride = ([x, y, z]) => (y * SIDE + x) * SIDE + z;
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
  for (let cell = 0; cell < 4096; cell++) {
    const block = chunk.blocks[cell];
    if (!block) continue;
    const x = (cell >> 4) & 15;
    const y = cell >> 8;
    const z = cell & 15;
    const kind = KINDS[block];
    const faces = kind.shape === "cube" ? addCube(x, y, z, block) : addShape([x, y, z], kind);
    if (faces && kind.glow)
      halos.push({ middle: [x + 0.5, y + 0.5, z + 0.5], colour: kind.glow, faces });
    if (idOf(block) === LEVER) levers.push(add(chunk.origin, [x, y, z]));
  }
  addHalos(halos);
  return { lists, levers };
}

/** @param {World} world @param {Vec} key */
function pad(world, key) {
  const spans = [
    [15, 15],
    [0, 15],
    [0, 0],
  ];
  for (let near = 0; near < 27; near++) {
    const [i, j, k] = [near % 3, Math.floor(near / 3) % 3, Math.floor(near / 9)];
    const blocks = world.blocksOf(add(key, [i - 1, j - 1, k - 1]));
    const shift = stride([16 * i - 15, 16 * j - 15, 16 * k - 15]);
    const underWorld = key[1] + j === 0;
    for (let y = spans[j][0]; y <= spans[j][1]; y++) {
      for (let x = spans[i][0]; x <= spans[i][1]; x++) {
        for (let z = spans[k][0]; z <= spans[k][1]; z++) {
          const block = underWorld ? 7 * 16 : blocks[(y << 8) | (x << 4) | z];
          padded[shift + (y * SIDE + x) * SIDE + z] = block;
        }
      }
    }
  }
}

/** @param {number} x @param {number} y @param {number} z @param {number} block */
function addCube(x, y, z, block) {
  const at = ((y + 1) * SIDE + x + 1) * SIDE + z + 1;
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
    const tile = kind.tiles[Math.min(face, 2)];
    const colour = kind.glow ? FULL : DAYLIGHT[face];
    const list = lists[kind.pass];
    for (let i = first; i < first + 4; i++) {
      const corner = i & 3;
      const point = FACES[face][corner];
      const u = corner === 1 || corner === 2 ? 1 : 0;
      const v = corner < 2 ? 1 : 0;
      list.vertex(x + point[0], y + point[1], z + point[2], u, v, tile, colour, lights[corner]);
    }
  }
  return faces;
}

/** @param {Vec} at @param {Kind} kind */
function addShape(at, kind) {
  const list = lists[kind.pass];
  if (kind.shape === "boxes") {
    for (const box of kind.boxes) list.part(at, box, kind.tiles, kind.glow !== null);
  } else if (kind.shape === "plant") {
    for (const [x, z] of CORNERS) {
      list.quad(add(at, [0.5, 0.5, 0.5]), [0.35 * x, 0, 0.35 * z], [0, 0.5, 0], kind.tiles[2]);
    }
  }
  return 0b111111;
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
    const face = Math.log2(faces);
    const flat = Number.isInteger(face);
    for (const [u, v] of CORNERS) {
      const [across, up] = ACROSS_AND_UP[face] ?? [];
      const at = flat
        ? add(add(add(middle, NORMALS[face], 0.52), across, 2 * u), up, 2 * v)
        : middle;
      lists.halos.vertex(...at, u, v, +flat, colour, strength);
    }
  }
}
