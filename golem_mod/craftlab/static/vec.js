/** @typedef {[number, number, number]} Vec */
/** @typedef {[Vec, Vec]} Box The lowest corner and the highest. */

/** @type {Vec} */
export const UP = [0, 1, 0];
/** @type {Vec} */
export const DOWN = [0, -1, 0];

/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
export const add = (a, b, times = 1) => [
  a[0] + times * b[0],
  a[1] + times * b[1],
  a[2] + times * b[2],
];

/** @type {(a: Vec, b: Vec) => Vec} */
export const minus = (a, b) => add(a, b, -1);

/** @type {(a: Vec, times: number) => Vec} */
export const scale = (a, times) => [a[0] * times, a[1] * times, a[2] * times];

/** Each part by its own factor. @type {(a: Vec, by: Vec) => Vec} */
export const stretch = (a, by) => [a[0] * by[0], a[1] * by[1], a[2] * by[2]];

/** @type {(a: Vec, b: Vec, part: number) => Vec} */
export const mix = (a, b, part) => add(a, minus(b, a), part);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));

/** @type {(a: Vec) => Vec} */
export const floor = (a) => [Math.floor(a[0]), Math.floor(a[1]), Math.floor(a[2])];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * From a point to the nearest point of a cube.
 * @type {(from: Vec, low: Vec, side: number) => number}
 */
export const gap = (from, low, side) =>
  Math.hypot(...minus(low, from).map((ahead) => Math.max(ahead, 0, -ahead - side)));

/**
 * Right, up and forward for a heading in degrees. Yaw 0 faces south, and pitch 90 faces down.
 * @type {(yaw: number, pitch: number) => [Vec, Vec, Vec]}
 */
export function axes(yaw, pitch) {
  const [turn, tilt] = [(yaw * Math.PI) / 180, (pitch * Math.PI) / 180];
  const level = Math.cos(tilt);
  /** @type {Vec} */
  const forward = [-level * Math.sin(turn), -Math.sin(tilt), level * Math.cos(turn)];
  /** @type {Vec} */
  const right = [-Math.cos(turn), 0, -Math.sin(turn)];
  return [right, cross(right, forward), forward];
}

/** The same number from 0 to 1 for the same arguments. @type {(...values: number[]) => number} */
export function noise(...values) {
  let hash = 0x9e3779b9;
  for (const value of values) {
    hash = Math.imul(hash ^ Math.floor(value), 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
    hash ^= hash >>> 16;
  }
  return (hash >>> 0) / 2 ** 32;
}

/** A colour, with parts from 0 to 1. @type {(hex: number) => Vec} */
export const rgb = (hex) => scale([hex >> 16, (hex >> 8) & 255, hex & 255], 1 / 255);
