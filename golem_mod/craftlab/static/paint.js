/** Pixel textures, each a function from a place in a 16 x 16 tile to a colour. */

import { noise, rgb, scale } from "./vec.js";

/** @typedef {(x: number, y: number) => number[]} Paint Red, green, blue and perhaps opacity. */

/** @type {Paint[]} */
const tiles = [];
const CLEAR = [0, 0, 0, 0];
export const TILE_BYTES = 16 * 16 * 4;

/** Keep a texture, and return its number. @param {Paint} paint */
export const tile = (paint) => tiles.push(paint) - 1;

/** Every tile's pixels, with premultiplied alpha so that mipmaps get no dark fringes. */
export function paintTiles() {
  const pixels = new Uint8ClampedArray(tiles.length * TILE_BYTES);
  tiles.forEach((paint, layer) => {
    for (let i = 0; i < 256; i++) {
      const [red, green, blue, alpha = 1] = paint(i & 15, i >> 4);
      const [at, full] = [layer * TILE_BYTES + 4 * i, 255 * alpha];
      pixels[at] = red * full;
      pixels[at + 1] = green * full;
      pixels[at + 2] = blue * full;
      pixels[at + 3] = full;
    }
  });
  return pixels;
}

/** @type {(hex: number, light?: number) => number[]} */
const lit = (hex, light = 1) => scale(rgb(hex), light);

/** About 1, in four steps as pixel art has. @type {(amount: number, ...at: number[]) => number} */
const grain = (amount, ...at) => 1 + amount * (Math.floor(4 * noise(...at)) / 1.5 - 1);

/** How many pixels in from the edge. @type {(x: number, y: number) => number} */
const inset = (x, y) => Math.min(x, y, 15 - x, 15 - y);

/**
 * Light on the upper left rim, dark on the lower right.
 * @type {(x: number, y: number) => number}
 */
const bevel = (x, y) => {
  if (inset(x, y)) return 0;
  return x === 15 || y === 15 ? -1 : 1;
};

/** @type {(hex: number, amount?: number) => Paint} */
export const rough =
  (hex, amount = 0.06) =>
  (x, y) =>
    lit(hex, grain(amount, hex, x, y) * grain(amount / 2, x / 4 + (y >> 1), y / 2));

/** @type {(hex: number) => Paint} */
export const smooth = (hex) => (x, y) =>
  lit(hex, grain(0.014, hex, x, y) * (1 + 0.04 * bevel(x, y)));

/** @type {(hex: number) => Paint} */
export const woven = (hex) => (x, y) =>
  lit(hex, grain(0.035, x, y) * (((x >> 1) + (y >> 1)) % 2 ? 1.01 : 0.95 - 0.04 * (y % 2)));

/** @type {(hex: number) => Paint} */
export const metal = (hex) => (x, y) => {
  const rivet = (x === 2 || x === 13) && (y === 2 || y === 13);
  const gleam = [9, 10, 11, 14].includes(x + y) ? 1.09 : 1.03 - (x + y) / 300;
  const rim = inset(x, y) ? 1 : 0.88 + 0.1 * bevel(x, y);
  return lit(hex, (rivet ? 0.76 : gleam) * rim * grain(0.012, x / 6, y));
};

/** @type {(hex: number, mortar: number, height: number) => Paint} */
export const bricks = (hex, mortar, height) => (x, y) => {
  const row = Math.floor(y / height);
  const along = (x + (row % 2) * height) % 16;
  if (y % height === height - 1 || along % (2 * height) === 2 * height - 1) return lit(mortar);
  const light = grain(0.05, row, along / (2 * height)) * (y % height ? 1 : 1.1);
  return lit(hex, light * grain(0.04, x, y));
};

/** @type {(hex: number) => Paint} */
export const planks = (hex) => (x, y) => {
  const joint = y % 4 === 3 || x === ((y >> 2) * 7 + 3) % 16;
  return lit(hex, (joint ? 0.76 : 1) * grain(0.05, (x + 3 * y) / 5, y));
};

/** @type {(hex: number) => Paint} */
export const bark = (hex) => (x, y) => lit(hex, grain(0.16, x, (y + 5 * x) / 6));

/** @type {(hex: number, rim: number) => Paint} */
export const rings = (hex, rim) => (x, y) =>
  inset(x, y) ? lit(hex, inset(x, y) % 2 ? 1 : 0.86) : lit(rim);

/**
 * Stones, each the pixels nearest to one scattered point.
 * @type {(hex: number, joint: number) => Paint}
 */
export const cobbles = (hex, joint) => {
  const points = Array.from({ length: 9 }, (_, i) => [
    ((i % 3) + noise(i, 1)) * 5.3,
    (Math.floor(i / 3) + noise(i, 2)) * 5.3,
  ]);
  /** @type {(a: number, b: number) => number} */
  const wrapped = (a, b) => Math.min(Math.abs(a - b), 16 - Math.abs(a - b));
  return (x, y) => {
    const far = points.map(([px, py]) => Math.hypot(wrapped(x, px), wrapped(y, py)));
    const [first, second] = [...far].sort((a, b) => a - b);
    if (second - first < 0.7) return lit(joint, grain(0.05, x, y));
    return lit(hex, grain(0.08, far.indexOf(first)) * (1.1 - first / 18));
  };
};

/** @type {(under: Paint, hex: number, share?: number) => Paint} */
export const flecked =
  (under, hex, share = 0.2) =>
  (x, y) =>
    inset(x, y) && noise(hex, (x + (y % 2)) / 2, y / 2) < share
      ? lit(hex, grain(0.12, x, y))
      : under(x, y);

/** Patches of moss. @type {(under: Paint) => Paint} */
export const mossy = (under) => (x, y) =>
  noise(x / 4, y / 4, 5) + 0.5 * noise(x, y) > 0.88
    ? lit(0x5c8f3e, grain(0.12, x, y))
    : under(x, y);

/** Small leaves, lit from above, with shade between them. @type {(hex: number) => Paint} */
export const foliage = (hex) => (x, y) => {
  const leaf = noise((x + (y & 2) / 2) / 2, y / 2, 9);
  return lit(hex, leaf < 0.2 ? 0.58 : 0.8 + 0.35 * leaf - 0.08 * (y % 2));
};

/** Stalks, tied with two bands. @type {(hex: number, band: number) => Paint} */
export const straw = (hex, band) => (x, y) =>
  [3, 4, 11, 12].includes(y)
    ? lit(band, grain(0.06, x, y))
    : lit(hex, grain(0.11, x, (y + 3 * x) / 7));

/** A ragged top layer, as of grass on dirt. @type {(top: Paint, under: Paint) => Paint} */
export const capped = (top, under) => (x, y) => (y < 3 + 2.5 * noise(x, 7) ? top : under)(x, y);

/** @type {(under: Paint, band: Paint, from: number, to: number) => Paint} */
export const banded = (under, band, from, to) => (x, y) =>
  (y >= from && y <= to ? band : under)(x, y);

/** @type {(under: Paint, hex: number) => Paint} */
export const framed = (under, hex) => (x, y) =>
  inset(x, y) ? under(x, y) : lit(hex, grain(0.06, x, y));

/** @type {(hex: number, opacity: number) => Paint} */
export const glass = (hex, opacity) => (x, y) => {
  if (!inset(x, y)) return [...lit(hex, 1.12), 0.88];
  const streak = (x + y === 7 && inset(x, y) > 1) || (x + y === 23 && inset(x, y) > 2);
  return streak ? [1, 1, 1, 0.7] : [...lit(hex), opacity];
};

/** @type {(hex: number, opacity: number) => Paint} */
export const waves = (hex, opacity) => (x, y) => [
  ...lit(hex, grain(0.09, (x + 2 * y) / 5, y)),
  opacity,
];

/**
 * A bulb that is brightest in the middle, behind bars.
 * @type {(core: number, edge: number, bars: number) => Paint}
 */
export const lantern = (core, edge, bars) => (x, y) => {
  if (!inset(x, y)) return lit(bars, 1 + 0.15 * bevel(x, y));
  const out = Math.min(1, Math.round(Math.hypot(x - 7.5, y - 7.5) / 2) / 4);
  const ring = Math.abs(x - 7.5) + Math.abs(y - 7.5) === 8 ? 0.84 : 1;
  const rim = rgb(edge);
  return rgb(core).map((part, i) => (part + (rim[i] - part) * out * out) * ring);
};

/** @type {Paint} */
export const books = (x, y) => {
  if (y % 8 === 0 || y % 8 === 7 || !inset(x, y)) return planks(0xb98f55)(x, y);
  const book = noise((x + 1) / 2, y / 8);
  if (y % 8 === 1 && book < 0.5) return lit(0x33241a);
  const cover = [0xa8382f, 0x2f5fa8, 0x3f8a45, 0xd0a63a, 0x7a4a96][Math.floor(5 * book)];
  return lit(cover, y % 8 === 3 ? 1.35 : 1 - 0.15 * (x % 2));
};

/** @type {(hex: number) => Paint} */
export const blades = (hex) => (x, y) =>
  x % 3 !== 1 && y > 3 + 9 * noise(x, 3) ? lit(hex, grain(0.12, x) * (1.2 - y / 40)) : CLEAR;

/** @type {(hex: number, size?: number) => Paint} */
export const flower =
  (hex, size = 2.8) =>
  (x, y) => {
    const out = Math.hypot(x - 7.5, y - 6.5);
    if (out < size) return out < 1 ? lit(0xffe27a) : lit(hex, grain(0.1, x, y));
    const stem = (x === 7 && y > 6) || (y > 10 && y < 14 && Math.abs(x - 7) === 14 - y);
    return stem ? lit(0x3f8a35) : CLEAR;
  };

/** @type {(hex: number, step: number) => Paint} */
export const lattice = (hex, step) => (x, y) =>
  x % step === 1 || y % 4 === 1 ? lit(hex, grain(0.08, x, y)) : CLEAR;

/**
 * A picture of 8 x 8 large pixels. Letters that are not in the legend show what is under them.
 * @type {(under: Paint, legend: Record<string, number>, rows: string) => Paint}
 */
export const picture = (under, legend, rows) => (x, y) => {
  const hex = legend[rows.split(" ")[y >> 1][x >> 1]];
  return hex === undefined ? under(x, y) : lit(hex);
};
