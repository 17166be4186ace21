/** Keeps a mesh for each chunk, and draws a frame. */

import { TURF } from "./blocks.js";
import { Gpu } from "./gpu.js";
import { mesh } from "./mesher.js";
import { DAYLIGHT, Quads } from "./quads.js";
import { scenery } from "./scenery.js";
import { FADE_START, FOG_END } from "./shaders.js";
import { Signs } from "./signs.js";
import { add, distance, gap, minus } from "./vec.js";

/** @import { Camera } from "./camera.js" */
/** @import { Batch } from "./gpu.js" */
/** @import { Vec } from "./vec.js" */
/** @import { Chunk, World } from "./world.js" */

const MESHING_MS_PER_FRAME = 12;
const CHUNK_RADIUS = 16; // Half its diagonal, and room for a halo.

export class Renderer {
  /** @type {Map<Chunk, {batches: Record<string, Batch>, levers: Vec[]}>} */
  #meshes = new Map();
  #world;
  #camera;
  #stats;
  #gpu;
  #signs;
  #scenery;
  #props;

  /**
   * @param {WebGL2RenderingContext} gl @param {World} world @param {Camera} camera
   * @param {import("./main.js").Stats} stats
   */
  constructor(gl, world, camera, stats) {
    this.#world = world;
    this.#camera = camera;
    this.#stats = stats;
    this.#gpu = new Gpu(gl);
    this.#signs = new Signs(this.#gpu, world, camera);
    this.#scenery = this.#gpu.upload(scenery());
    this.#props = this.#gpu.upload(new Quads());
    for (const chunk of world.chunks.values()) world.stale.add(chunk);
  }

  /** Bring the nearest stale meshes up to date. Returns whether any of them is in view. */
  remesh() {
    const [world, eye, start] = [this.#world, this.#camera.eye, performance.now()];
    const nearestFirst = [...world.stale].sort(
      (a, b) => gap(eye, a.origin, 16) - gap(eye, b.origin, 16),
    );
    let shows = false;
    for (const chunk of nearestFirst) {
      const before = performance.now();
      if (before - start > MESHING_MS_PER_FRAME) break;
      world.stale.delete(chunk);
      this.#free(chunk);
      const { lists, levers } = mesh(world, chunk);
      const filled = Object.entries(lists).filter(([, list]) => list.data.length);
      const batches = Object.fromEntries(
        filled.map(([pass, list]) => [pass, this.#gpu.upload(list)]),
      );
      this.#meshes.set(chunk, { batches, levers });
      this.#stats.chunksMeshed++;
      this.#stats.meshMs += performance.now() - before;
      shows ||= this.#shows(chunk.origin);
    }
    return shows;
  }

  /** The levers in the chunks that are in view. */
  levers() {
    return this.#visible().flatMap(([, { levers }]) => levers);
  }

  /** @param {Quads} props Whatever moves, placed relative to the eye. */
  draw(props) {
    const [gpu, eye] = [this.#gpu, this.#camera.eye];
    for (const chunk of this.#meshes.keys()) {
      if (this.#world.chunks.get(chunk.key.join()) !== chunk) this.#free(chunk);
    }
    const visible = this.#visible();
    const fading = visible.filter(
      ([{ origin }]) =>
        Math.hypot(origin[0] + 8 - eye[0], origin[2] + 8 - eye[2]) > FADE_START - 11,
    );
    /** @param {string} pass */
    const drawChunks = (pass, chunks = visible) => {
      for (const [chunk, { batches }] of chunks)
        if (batches[pass]) gpu.draw(batches[pass], chunk.origin);
    };
    this.#addPlainGround(props);
    gpu.beginFrame(this.#camera);
    gpu.use("BLOCKS");
    drawChunks(
      "solid",
      visible.filter((each) => !fading.includes(each)),
    );
    gpu.draw(gpu.upload(props, this.#props), eye);
    gpu.use("CUTOUT");
    drawChunks("cutout");
    gpu.use("SCENERY");
    gpu.draw(this.#scenery, eye);
    gpu.use("FADING", "fade");
    drawChunks("solid", fading);
    gpu.use("WRITING", "blend");
    this.#signs.draw(visible.map(([chunk]) => chunk));
    visible.reverse();
    gpu.use("FADING", "blend");
    drawChunks("glassy");
    gpu.use("HALOS", "blend");
    drawChunks("halos");
    Object.assign(this.#stats, { drawCalls: gpu.drawCalls, quads: gpu.quadsDrawn });
  }

  /** Nearest first. */
  #visible() {
    const eye = add(this.#camera.eye, [-8, -8, -8]);
    return [...this.#meshes]
      .filter(([chunk]) => this.#shows(chunk.origin))
      .sort(([a], [b]) => distance(eye, a.origin) - distance(eye, b.origin));
  }

  /** @param {Vec} origin */
  #shows(origin) {
    const [x, , z] = this.#camera.eye;
    const near = gap([x, origin[1], z], origin, 16) < FOG_END;
    return near && this.#camera.sees(add(origin, [8, 8, 8]), CHUNK_RADIUS);
  }

  /** Where nothing is built, a whole chunk is one quad. @param {Quads} props */
  #addPlainGround(props) {
    const eye = this.#camera.eye;
    const [east, south] = [Math.floor(eye[0] / 16), Math.floor(eye[2] / 16)];
    for (let x = east - 5; x <= east + 5; x++) {
      for (let z = south - 5; z <= south + 5; z++) {
        const chunk = this.#world.chunks.get([x, 0, z].join());
        if ((chunk && this.#meshes.has(chunk)) || !this.#shows([16 * x, -8, 16 * z])) continue;
        props.quad(
          minus([16 * x + 8, 0, 16 * z + 8], eye),
          [8, 0, 0],
          [0, 0, -8],
          TURF,
          DAYLIGHT[1],
          16,
        );
      }
    }
  }

  /** @param {Chunk} chunk */
  #free(chunk) {
    for (const batch of Object.values(this.#meshes.get(chunk)?.batches ?? {}))
      this.#gpu.free(batch);
    this.#meshes.delete(chunk);
  }
}
