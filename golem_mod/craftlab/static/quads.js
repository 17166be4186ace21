/** A growing list of textured, coloured quads: the one kind of geometry that is drawn. */

import { NORMALS, SOUTH_FACE, WHITE } from "./blocks.js";
import { add, cross, dot, minus, scale, stretch } from "./vec.js";

/** @import { Box, Vec } from "./vec.js" */

/** A vertex is x, y, z, then u, v, tile, then red, green, blue. */
export const FLOATS = 9;

const [, UP, NORTH, SOUTH, WEST, EAST] = NORMALS;

/** For each face, the way a texture's rows run and the way that is up in it. */
export const ACROSS_AND_UP = [
  [EAST, SOUTH],
  [EAST, NORTH],
  [WEST, UP],
  [EAST, UP],
  [SOUTH, UP],
  [NORTH, UP],
];

/** A quad's corners, anticlockwise from the lower left. */
export const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/** For each face of the unit cube, its corners. */
export const FACES = ACROSS_AND_UP.map(([across, up], face) =>
  CORNERS.map(([u, v]) => add([0.5, 0.5, 0.5], add(add(NORMALS[face], across, u), up, v), 0.5)),
);

/** Warm on the sunny faces, and cool on the others. @type {Vec[]} */
export const DAYLIGHT = [
  [0.55, 0.57, 0.65],
  [1, 1, 0.98],
  [0.78, 0.8, 0.86],
  [0.95, 0.94, 0.92],
  [0.8, 0.79, 0.8],
  [0.69, 0.72, 0.8],
];

/** @type {Vec} */
export const FULL = [1, 1, 1];

export class Quads {
  #data = new Float32Array(64 * FLOATS);
  #length = 0;

  get data() {
    return this.#data.subarray(0, this.#length);
  }

  clear() {
    this.#length = 0;
    return this;
  }

  /**
   * @param {number} x @param {number} y @param {number} z @param {number} u @param {number} v
   * @param {number} tile @param {Vec} colour
   */
  vertex(x, y, z, u, v, tile, colour, light = 1) {
    if (this.#length === this.#data.length) {
      const full = this.#data;
      this.#data = new Float32Array(2 * full.length);
      this.#data.set(full);
    }
    const data = this.#data;
    let at = this.#length;
    data[at++] = x;
    data[at++] = y;
    data[at++] = z;
    data[at++] = u;
    data[at++] = v;
    data[at++] = tile;
    data[at++] = colour[0] * light;
    data[at++] = colour[1] * light;
    data[at++] = colour[2] * light;
    this.#length = at;
  }

  /** @param {Vec} middle @param {Vec} across Half the width. @param {Vec} up Half the height. */
  quad(middle, across, up, tile = WHITE, colour = FULL, repeats = 1) {
    for (const [u, v] of CORNERS) {
      const x = middle[0] + u * across[0] + v * up[0];
      const y = middle[1] + u * across[1] + v * up[1];
      const z = middle[2] + u * across[2] + v * up[2];
      this.vertex(x, y, z, (repeats * (1 + u)) / 2, (repeats * (1 - v)) / 2, tile, colour);
    }
  }

  /**
   * Part of a block, with the matching part of its texture.
   * @param {Vec} at
   * @param {Box} box
   * @param {number[]} tiles
   */
  part(at, [low, high], tiles, glows = false) {
    const size = minus(high, low);
    FACES.forEach((corners, face) => {
      const [across, up] = ACROSS_AND_UP[face];
      for (const corner of corners) {
        const point = add(low, stretch(corner, size));
        const [x, y, z] = add(at, point);
        const colour = glows ? FULL : DAYLIGHT[face];
        this.vertex(x, y, z, dot(point, across), -dot(point, up), tiles[face], colour);
      }
    });
  }

  /**
   * A box at any angle.
   * @param {Vec} middle @param {Vec} up @param {Vec} front Unit vectors at right angles.
   * @param {Vec} size Width, height and depth. @param {Vec} colour
   */
  box(middle, up, front, size, colour, tile = WHITE, frontTile = tile) {
    const [side, halfSize] = [cross(up, front), scale(size, 0.5)];
    /** @type {(local: Vec) => Vec} */
    const turned = ([x, y, z]) => add(add(scale(side, x), up, y), front, z);
    /** @type {(local: Vec) => Vec} */
    const half = (local) => turned(stretch(local, halfSize));
    NORMALS.forEach((normal, face) => {
      const light = 0.8 + 0.2 * dot(turned(normal), [-0.25, 0.85, 0.45]);
      const [across, above] = ACROSS_AND_UP[face];
      const look = face === SOUTH_FACE ? frontTile : tile;
      this.quad(add(middle, half(normal)), half(across), half(above), look, scale(colour, light));
    });
  }
}
