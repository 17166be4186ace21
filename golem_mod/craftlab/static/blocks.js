/** How each block looks, and what shape it has. */

import * as paint from "./paint.js";
import { bricks, cobbles, flecked, metal, rough, smooth, tile } from "./paint.js";
import { add, rgb } from "./vec.js";

/** @import { Box, Vec } from "./vec.js" */
/**
 * @typedef {object} Kind
 * @property {number[]} tiles By face.
 * @property {"solid" | "cutout" | "glassy"} pass
 * @property {Box[]} boxes What is seen and pointed at.
 * @property {Box[]} walls What stops a player.
 * @property {"cube" | "boxes" | "fence" | "plant" | "none"} shape
 * @property {Vec | null} glow
 */

export const [WALL_SIGN, LEVER, LAMP, LIT_LAMP] = [68, 69, 123, 124];
const STANDING_SIGN = 63;
export const [TOP_FACE, SOUTH_FACE] = [1, 3];
export const FENCE_HEIGHT = 1.5; // As in Minecraft, which is more than a jump.

/** The way each face looks, in the Pi API's order. @type {Vec[]} */
export const NORMALS = [
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [-1, 0, 0],
  [1, 0, 0],
];

/** A block is one number: its id times 16 plus its data value. @param {number} block */
export const idOf = (block) => block >> 4;

/** @param {number} block */
export const isSign = (block) => idOf(block) === WALL_SIGN || idOf(block) === STANDING_SIGN;

/** @param {number} lever */
export const isOn = (lever) => (lever & 8) !== 0;

/** The face of its support that a lever is on. @param {number} block */
export const leverFace = (block) => [0, 5, 4, 3, 2, 1, 1, 0][block & 7];

/**
 * The way a sign's text looks. A standing one turns to the nearest quarter.
 * @param {number} block
 */
export const signFace = (block) =>
  idOf(block) === WALL_SIGN ? Math.max(2, (block & 15) % 6) : [3, 4, 2, 5][((block + 2) >> 2) & 3];

/** A box in sixteenths of a block. @type {(...sides: number[]) => Box} */
const box = (a, b, c, d, e, f) => [
  [a / 16, b / 16, c / 16],
  [d / 16, e / 16, f / 16],
];

/**
 * A box on a neighbour's face.
 * @type {(face: number, width: number, height: number, depth: number) => Box}
 */
export function mounted(face, width, height, depth) {
  /** @type {Vec[]} */
  const byAxis = [
    [width, depth, height],
    [width, height, depth],
    [depth, height, width],
  ];
  const size = byAxis[face >> 1];
  const middle = add([0.5, 0.5, 0.5], NORMALS[face], depth / 2 - 0.5);
  return [add(middle, size, -0.5), add(middle, size, 0.5)];
}

/** @type {Kind} */
const CUBE = {
  tiles: [],
  pass: "solid",
  boxes: [box(0, 0, 0, 16, 16, 16)],
  walls: [box(0, 0, 0, 16, 16, 16)],
  shape: "cube",
  glow: null,
};

/** @type {(side: paint.Paint, top?: paint.Paint, bottom?: paint.Paint) => Kind} */
function cube(side, top, bottom) {
  const sides = tile(side);
  const above = top ? tile(top) : sides;
  return { ...CUBE, tiles: [bottom ? tile(bottom) : above, above, sides, sides, sides, sides] };
}

/**
 * A log or a bale: upright, lying from west to east, lying from north to south, and with no ends.
 * @type {(side: paint.Paint, end: paint.Paint) => Kind[]}
 */
function pillar(side, end) {
  const [along, across, ends] = [tile(side), tile((x, y) => side(y, x)), tile(end)];
  return [
    [ends, ends, along, along, along, along],
    [across, across, across, across, ends, ends],
    [along, along, ends, ends, across, across],
    [along, along, along, along, along, along],
  ].map((tiles) => ({ ...CUBE, tiles }));
}

/** @type {(kind: Kind, ...boxes: Box[]) => Kind} */
const cut = (kind, ...boxes) => ({ ...kind, shape: "boxes", boxes, walls: boxes });
/** @type {(kind: Kind) => Kind} */
const airy = (kind) => ({ ...kind, walls: [] });
/** @type {(kind: Kind, hex: number) => Kind} */
const glowing = (kind, hex) => ({ ...kind, glow: rgb(hex) });
/** @type {(look: paint.Paint) => Kind} */
const glassy = (look) => ({ ...cube(look), pass: "glassy" });
/** @type {(look: paint.Paint) => Kind} */
const cutout = (look) => ({ ...cube(look), pass: "cutout" });
/** @type {(look: paint.Paint) => Kind} */
const plant = (look) => ({ ...airy(cut(cutout(look), box(3, 0, 3, 13, 13, 13))), shape: "plant" });
/** @type {(kind: Kind, data: number) => Kind} */
const slab = (kind, data) => {
  const bottom = data & 8 ? 8 : 0;
  return cut(kind, box(0, bottom, 0, 16, bottom + 8, 16));
};
/** @type {(kind: Kind) => Kind} */
const fence = (kind) => ({ ...cut(kind, box(6, 0, 6, 10, 16, 10)), shape: "fence" });

/**
 * A fence with rails to each neighbour that is a fence or a wall.
 * @param {Kind} kind @param {(face: number) => number} neighbour @returns {Kind}
 */
export function fenceBetween(kind, neighbour) {
  const joins = [2, 3, 4, 5].filter(
    (face) => OPAQUE[neighbour(face)] || KINDS[neighbour(face)].shape === "fence",
  );
  /** @type {(face: number, bottom: number, top: number) => Box} */
  const rail = (face, bottom, top) =>
    [
      box(7, bottom, 0, 9, top, 6),
      box(7, bottom, 10, 9, top, 16),
      box(0, bottom, 7, 6, top, 9),
      box(10, bottom, 7, 16, top, 9),
    ][face - 2];
  const rails = joins.flatMap((face) => [rail(face, 5, 8), rail(face, 11, 14)]);
  const top = 16 * FENCE_HEIGHT;
  const walls = [box(6, 0, 6, 10, top, 10), ...joins.map((face) => rail(face, 0, top))];
  return { ...kind, boxes: [...kind.boxes, ...rails], walls: kind.walls.length ? walls : [] };
}

/** @type {(kind: Kind) => (data: number) => Kind} */
const stairs = (kind) => (data) => {
  const [x, z, toX, toZ] = [
    [8, 0, 16, 16],
    [0, 0, 8, 16],
    [0, 8, 16, 16],
    [0, 0, 16, 8],
  ][data & 3];
  const isUpsideDown = (data & 4) !== 0;
  const [base, step] = isUpsideDown ? [8, 0] : [0, 8];
  return cut(kind, box(0, base, 0, 16, base + 8, 16), box(x, step, z, toX, step + 8, toZ));
};

const DYES = [
  0xeef0f0, 0xf08420, 0xc44fbb, 0x45b0e0, 0xf8cb32, 0x7cc42a, 0xf092b2, 0x474d53, 0x9a9b96,
  0x1c95a0, 0x7f35b5, 0x3a48b0, 0x77502e, 0x557a22, 0xb92f2a, 0x1b1c22,
];
const CLAYS = [
  0xd3b4a2, 0xa85826, 0x985a6e, 0x736e8c, 0xbd8724, 0x6a7836, 0xa44f4f, 0x3c2c25, 0x886c62,
  0x575c5c, 0x784757, 0x4c3d5d, 0x4f3424, 0x4d542b, 0x913e30, 0x271811,
];
const WOODS = [0xb98f55, 0x7a5834, 0xd8c68c, 0xb07c58, 0xb8643a, 0x4d3520];
const [stone, dirt, turf] = [rough(0x8b8d90), rough(0x8d6541, 0.1), rough(0x6cb047, 0.055)];
const wood = WOODS.map((hex) => cube(paint.planks(hex)));
const wool = DYES.map((hex) => cube(paint.woven(hex)));
const stained = DYES.map((hex) => glassy(paint.glass(hex, 0.58)));
const clear = glassy(paint.glass(0xcfe9f2, 0.1));
const [cobbled, masonry] = [cobbles(0x909295, 0x595b5f), bricks(0x8c8f94, 0x5c5f66, 8)];
const cobble = cube(cobbled);
const brick = cube(bricks(0xa9523f, 0xc2b6a8, 4));
const stoneBrick = cube(masonry);
const netherBrick = cube(bricks(0x4a2229, 0x241014, 4));
const sandstone = cube(bricks(0xdfd09b, 0xc9b97f, 8), rough(0xdfd09b, 0.03));
const quartz = cube(smooth(0xf4f0e8));
const polished = cube(paint.framed(rough(0xaaacae, 0.02), 0x85878a));
const snow = cube(rough(0xf4f9fc, 0.015));
const water = airy(glassy(paint.waves(0x3572d8, 0.68)));
const lava = airy(glowing(cube(flecked(paint.waves(0xf2661a, 1), 0xffc93c)), 0x802800));
const leaves = [0x47993a, 0x33704a, 0x7aab48, 0x3a9e2c].map((hex) => cube(paint.foliage(hex)));
const logs = [0x6d5233, 0x46321e, 0xe4e1d6, 0x5d4a22, 0x6e685f, 0x3e2f1c].map((hex, i) => {
  const isBirch = i === 2;
  const side = isBirch ? flecked(rough(hex, 0.03), 0x3b3833, 0.14) : paint.bark(hex);
  return pillar(side, paint.rings(WOODS[i], hex));
});
const hay = pillar(paint.straw(0xdcb733, 0xa3492a), rough(0xd8b233, 0.14));
const pumpkin = cube(paint.bark(0xe08422), paint.rings(0xe08422, 0xb5651a));
const furnace = cube(paint.banded(cobbled, rough(0x26221f), 9, 13), stone);
const slabs = [polished, sandstone, wood[0], cobble, brick, stoneBrick, netherBrick, quartz];
const board = cube((x, y) => rough(0xf0dcaa, 0.012)(x >> 2, y));
const ladder = cutout(paint.lattice(0x9a7442, 13));
/** @type {(hex: number) => Kind} */
const ore = (hex) => cube(flecked(stone, hex));
/** @type {(hex: number) => Kind} */
const torch = (hex) =>
  airy(
    glowing(
      cut(
        cube(paint.banded(paint.bark(0x8a6538), rough(hex), 5, 8), rough(hex)),
        box(7, 0, 7, 9, 11, 9),
      ),
      hex,
    ),
  );
/** @type {(kind: Kind) => (data: number) => Kind} */
const door = (kind) => (data) => airy(cut(kind, mounted([5, 3, 4, 2][data & 3], 1, 1, 0.19)));

/** @param {number} face */
const signBoard = (face) => mounted(face, 0.96, 0.72, 0.08);

/** A list is by data value. @type {Record<number, Kind | Kind[] | ((data: number) => Kind)>} */
const BY_ID = {
  0: { ...CUBE, shape: "none", boxes: [], walls: [] },
  1: cube(stone),
  2: cube(paint.capped(turf, dirt), turf, dirt),
  3: [cube(dirt), cube(flecked(rough(0x7d5a3b, 0.14), 0x8f857a, 0.13))],
  4: cobble,
  5: wood,
  6: plant(paint.flower(0x3f8a35, 5)),
  7: cube(rough(0x4b4b50, 0.35)),
  8: water,
  9: water,
  10: lava,
  11: lava,
  12: cube(rough(0xe4d6a3, 0.04)),
  13: cube(rough(0x8c8582, 0.18)),
  14: ore(0xf8d545),
  15: ore(0xd9ab8a),
  16: ore(0x26262b),
  17: (data) => logs[data & 3][data >> 2],
  18: leaves,
  19: cube(flecked(rough(0xd6cf4e), 0xa39a2c)),
  20: clear,
  21: ore(0x2a52c0),
  22: cube(paint.framed(rough(0x2a52b4, 0.1), 0x1e3c8a)),
  24: sandstone,
  26: cut(
    cube(paint.banded(paint.planks(WOODS[0]), paint.woven(DYES[14]), 0, 11), paint.woven(DYES[14])),
    box(0, 0, 0, 16, 9, 16),
  ),
  30: plant(paint.lattice(0xf0f0f0, 4)),
  31: plant(paint.blades(0x62a640)),
  32: plant(paint.blades(0x8a6538)),
  35: wool,
  37: plant(paint.flower(0xf8d42e)),
  38: plant(paint.flower(0xdb3a34)),
  39: plant(paint.flower(0xa07a58, 4)),
  40: plant(paint.flower(0xd03a34, 4)),
  41: cube(metal(0xf9d23e)),
  42: cube(metal(0xd9dcdf)),
  43: slabs,
  44: (data) => slab(slabs[data & 7], data),
  45: brick,
  46: cube(
    paint.banded(paint.bark(0xd23a2a), flecked(smooth(0xf0ece4), 0x26262b, 0.4), 6, 9),
    paint.rings(0xd23a2a, 0x96261c),
  ),
  47: cube(paint.books, paint.planks(WOODS[0])),
  48: cube(paint.mossy(cobbled)),
  49: cube(flecked(rough(0x1c1529, 0.2), 0x41305f)),
  50: torch(0xffc850),
  51: glowing(plant(paint.blades(0xff8a1e)), 0xb04a00),
  53: stairs(wood[0]),
  54: cut(
    cube(paint.banded(paint.planks(0xa8742e), rough(0x3d2b16), 6, 6), paint.planks(0xa8742e)),
    box(1, 0, 1, 15, 14, 15),
  ),
  56: ore(0x5fe8e0),
  57: cube(metal(0x63e2dc)),
  58: cube(paint.framed(paint.planks(WOODS[0]), 0x4d3520), bricks(0xc49a5c, 0x4d3520, 4)),
  60: cube(dirt, paint.planks(0x63432a)),
  61: furnace,
  62: furnace,
  63: (data) => {
    const face = signFace(STANDING_SIGN * 16 + data);
    const [low, high] = signBoard(face);
    const out = add([0, 0.14, 0], NORMALS[face], 0.46);
    return airy(cut(board, [add(low, out), add(high, out)], box(7.5, 0, 7.5, 8.5, 5, 8.5)));
  },
  64: door(wood[0]),
  65: (data) => airy(cut(ladder, mounted(Math.max(2, data % 6), 1, 1, 0.06))),
  67: stairs(cobble),
  68: (data) => airy(cut(board, signBoard(signFace(WALL_SIGN * 16 + data)))),
  69: (data) => {
    const face = leverFace(data);
    const reach =
      face === TOP_FACE ? mounted(face, 0.9, 0.5, 0.75) : mounted(face, 0.5, 0.76, 0.45);
    return { ...airy(cut(cobble, reach)), shape: "none" }; // levers.js draws it
  },
  71: door(cube(metal(0xc4c7ca))),
  73: ore(0xe0281e),
  74: ore(0xff4a38),
  76: torch(0xff3a28),
  78: (data) => cut(snow, box(0, 0, 0, 16, 2 + 2 * (data & 7), 16)),
  79: glassy(paint.glass(0x9cc4f5, 0.75)),
  80: snow,
  81: cut(cube(flecked(paint.bark(0x3c8a38), 0x1d3f1a, 0.06)), box(1, 0, 1, 15, 16, 15)),
  82: cube(rough(0xa2a8b6, 0.03)),
  83: plant(paint.blades(0x9ccf66)),
  85: fence(wood[0]),
  86: pumpkin,
  87: cube(rough(0x7a3434, 0.16)),
  88: cube(rough(0x574234, 0.16)),
  89: glowing(cube(cobbles(0xffe08a, 0xd08c34)), 0xffb840),
  91: glowing(pumpkin, 0xff9420),
  95: stained,
  98: [stoneBrick, cube(paint.mossy(masonry)), stoneBrick, stoneBrick],
  101: cutout(paint.lattice(0x9a9da1, 4)),
  102: clear,
  103: cube(paint.bark(0x6fa52c)),
  107: airy(fence(wood[0])),
  108: stairs(brick),
  109: stairs(stoneBrick),
  112: netherBrick,
  113: fence(netherBrick),
  114: stairs(netherBrick),
  121: cube(rough(0xdfe2a6, 0.07)),
  123: cube(paint.lantern(0x8a6242, 0x573c27, 0x33251c)),
  124: glowing(cube(paint.lantern(0xfffbe0, 0xffb733, 0xb5701f)), 0xffae38),
  125: wood,
  126: (data) => slab(wood[(data & 7) % 6], data),
  128: stairs(sandstone),
  129: ore(0x2fd36a),
  133: cube(metal(0x3fd674)),
  134: stairs(wood[1]),
  135: stairs(wood[2]),
  136: stairs(wood[3]),
  152: cube(metal(0xc9251a)),
  155: quartz,
  156: stairs(quartz),
  159: CLAYS.map((hex) => cube(rough(hex, 0.025))),
  160: stained,
  161: leaves[0],
  162: (data) => logs[4 + (data & 1)][data >> 2],
  163: stairs(wood[4]),
  164: stairs(wood[5]),
  169: glowing(cube(paint.lantern(0xffffff, 0xa5eee6, 0x6cbcb8)), 0x58dcf0),
  170: (data) => hay[data >> 2],
  171: wool.map((kind) => cut(kind, box(0, 0, 0, 16, 1, 16))),
  172: cube(rough(0x9c6046, 0.02)),
  173: cube(rough(0x1c1c20, 0.2)),
  188: fence(wood[1]),
  189: fence(wood[2]),
  190: fence(wood[3]),
  191: fence(wood[5]),
  192: fence(wood[4]),
  246: glowing(cube(flecked(rough(0x3a1230, 0.2), 0xd8283a)), 0x801020),
  247: cube(paint.lantern(0x6fe0e8, 0x28508c, 0x8b8d90)),
  251: DYES.map((hex) => cube(smooth(hex))),
  252: DYES.map((hex) => cube(rough(hex, 0.07))),
};

const QUESTION = "........ ..####.. .##..##. ....##.. ...##... ........ ...##... ........";
const UNKNOWN = cube(paint.picture(metal(0xb468d8), { "#": 0xffffff }, QUESTION));

/** By block. @type {Kind[]} */
export const KINDS = Array.from({ length: 4096 }, (_, block) => {
  const [entry, data] = [BY_ID[idOf(block)] ?? UNKNOWN, block & 15];
  if (typeof entry === "function") return entry(data);
  return Array.isArray(entry) ? entry[data % entry.length] : entry;
});

/** By block: whether it hides its neighbours' faces and shades their corners. */
export const OPAQUE = Uint8Array.from(
  KINDS,
  (kind) => +(kind.shape === "cube" && kind.pass === "solid"),
);

export const WHITE = tile(() => [1, 1, 1]);
export const TURF = KINDS[2 * 16].tiles[TOP_FACE];
export const IRON = KINDS[42 * 16].tiles[TOP_FACE];
