/** The writing on signs, drawn with the browser's own font so that any language shows. */

import { KINDS, NORMALS, signFace } from "./blocks.js";
import { ACROSS_AND_UP, Quads } from "./quads.js";
import { INKS, plain, runsOf } from "./text.js";
import { add, distance, minus, mix, scale } from "./vec.js";
import { placeOf } from "./world.js";

/** @import { Camera } from "./camera.js" */
/** @import { Gpu } from "./gpu.js" */
/** @import { Chunk, World } from "./world.js" */

const [WIDTH, HEIGHT, MARGIN] = [256, 192, 11];
const [RANGE, MOST_SHOWN, MOST_KEPT] = [30, 64, 128];

export class Signs {
  /** By text, the least recently drawn first. @type {Map<string, WebGLTexture>} */
  #textures = new Map();
  #canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  #quads = new Quads();
  #batch;
  #gpu;
  #world;
  #camera;

  /** @param {Gpu} gpu @param {World} world @param {Camera} camera */
  constructor(gpu, world, camera) {
    this.#gpu = gpu;
    this.#world = world;
    this.#camera = camera;
    this.#batch = gpu.upload(this.#quads);
  }

  /** @param {Chunk[]} chunks */
  draw(chunks) {
    const [gpu, eye] = [this.#gpu, this.#camera.eye];
    const shown = chunks
      .flatMap(({ origin, signs }) =>
        [...signs].map(([cell, lines]) => ({ pos: add(origin, placeOf(cell)), lines })),
      )
      .filter(({ pos }) => distance(pos, eye) < RANGE && this.#camera.sees(pos, 2))
      .sort((a, b) => distance(a.pos, eye) - distance(b.pos, eye))
      .slice(0, MOST_SHOWN);
    this.#quads.clear();
    for (const { pos } of shown) {
      const block = this.#world.get(pos);
      const [face, board] = [signFace(block), KINDS[block].boxes[0]];
      const middle = add(add(minus(pos, eye), mix(...board, 0.5)), NORMALS[face], 0.046);
      const [across, up] = ACROSS_AND_UP[face];
      this.#quads.quad(middle, scale(across, 0.48), scale(up, 0.36));
    }
    gpu.upload(this.#quads, this.#batch);
    shown.forEach(({ lines }, index) => {
      gpu.gl.bindTexture(gpu.gl.TEXTURE_2D, this.#texture(lines));
      gpu.draw(this.#batch, eye, index, 1);
    });
  }

  /** @param {string[]} lines */
  #texture(lines) {
    const key = lines.join("\n");
    const texture = this.#textures.get(key) ?? this.#gpu.texture(write(this.#canvas, lines));
    this.#textures.delete(key);
    this.#textures.set(key, texture);
    if (this.#textures.size > MOST_KEPT) {
      const [[oldest, unused]] = this.#textures;
      this.#gpu.gl.deleteTexture(unused);
      this.#textures.delete(oldest);
    }
    return texture;
  }
}

/** A sign's lines without the blank ones at either end. @param {string[]} lines */
export function written(lines) {
  const filled = lines.map((line) => plain(line) !== "");
  return lines.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1);
}

/**
 * Each line is as large as it can be, and a long one is narrowed.
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} all
 */
function write(canvas, all) {
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return canvas;
  const lines = written(all);
  const step = Math.min(56, (HEIGHT - 2 * MARGIN) / lines.length);
  pen.clearRect(0, 0, WIDTH, HEIGHT);
  Object.assign(pen, { textBaseline: "middle", strokeStyle: "#8a6234", lineWidth: 10 });
  pen.strokeRect(0, 0, WIDTH, HEIGHT);
  lines.forEach((line, row) => {
    const runs = runsOf(line, INKS);
    /** @type {(run: import("./text.js").Run, size: number) => number} */
    const measure = (run, size) => {
      pen.font = `${run.bold ? 800 : 500} ${size}px system-ui, sans-serif`;
      return pen.measureText(run.text).width;
    };
    /** @param {number} size */
    const widthAt = (size) => runs.reduce((sum, run) => sum + measure(run, size), 0);
    const room = WIDTH - 2 * MARGIN - 4;
    const size = 0.84 * step * Math.min(1, Math.max(0.6, (1.2 * room) / widthAt(0.84 * step)));
    const width = widthAt(size);
    pen.save();
    pen.translate(WIDTH / 2, HEIGHT / 2 + 2 + step * (row - (lines.length - 1) / 2));
    pen.scale(Math.min(1, room / width), 1);
    let x = -width / 2;
    for (const run of runs) {
      const advance = measure(run, size);
      Object.assign(pen, { fillStyle: run.colour, strokeStyle: run.colour, lineWidth: 0.8 });
      pen.fillText(run.text, x, 0);
      pen.strokeText(run.text, x, 0); // Thin strokes would wash out when the texture shrinks.
      x += advance;
    }
    pen.restore();
  });
  return canvas;
}
