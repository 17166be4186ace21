/** The thin layer over WebGL: programs, the block textures and buffers of quads. */

import { TILE_BYTES, paintTiles } from "./paint.js";
import { FLOATS } from "./quads.js";
import { FAR_GRASS } from "./scenery.js";
import { compile } from "./shaders.js";
import { minus } from "./vec.js";

/** @import { Camera } from "./camera.js" */
/** @import { Quads } from "./quads.js" */
/** @import { Vec } from "./vec.js" */
/** @typedef {{array: WebGLVertexArrayObject, buffer: WebGLBuffer, quads: number}} Batch */

/** @param {HTMLCanvasElement} canvas */
export function openContext(canvas) {
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) return null;
  const info = probe.getExtension("WEBGL_debug_renderer_info");
  const name = String(info && probe.getParameter(info.UNMASKED_RENDERER_WEBGL));
  probe.getExtension("WEBGL_lose_context")?.loseContext();
  // Smooth edges are nearly free on any real GPU, and several times the work without one.
  const antialias = !/swiftshader|llvmpipe|software|basic render/i.test(name);
  return canvas.getContext("webgl2", { alpha: false, antialias });
}

export class Gpu {
  #indexed = 0;
  #indices;
  #programs;
  #program;
  /** @type {Vec} */
  #eye = [0, 0, 0];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.#indices = gl.createBuffer();
    const variants = ["BLOCKS", "FADING", "CUTOUT", "SCENERY", "HALOS", "WRITING"];
    this.#programs = Object.fromEntries(variants.map((name) => [name, compile(gl, name)]));
    this.#program = this.#programs.BLOCKS;
    const [pixels, target] = [paintTiles(), gl.TEXTURE_2D_ARRAY];
    gl.bindTexture(target, gl.createTexture());
    const tiles = pixels.length / TILE_BYTES;
    gl.texImage3D(target, 0, gl.RGBA, 16, 16, tiles, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.generateMipmap(target);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST_MIPMAP_LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.clearColor(...FAR_GRASS, 1);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
  }

  /** Fill a batch, or a new one. @param {Quads} list @param {Batch} [batch] */
  upload({ data }, batch = this.#newBatch()) {
    const gl = this.gl;
    batch.quads = data.length / FLOATS / 4;
    gl.bindVertexArray(batch.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW);
    if (batch.quads > this.#indexed) {
      this.#indexed = Math.max(8192, 2 * batch.quads);
      const order = [0, 1, 2, 0, 2, 3];
      const indices = new Uint32Array(6 * this.#indexed);
      for (let i = 0; i < indices.length; i++) indices[i] = 4 * Math.floor(i / 6) + order[i % 6];
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    }
    return batch;
  }

  /** @param {Batch} batch */
  free(batch) {
    this.gl.deleteBuffer(batch.buffer);
    this.gl.deleteVertexArray(batch.array);
  }

  /** @param {HTMLCanvasElement} picture */
  texture(picture) {
    const [gl, target] = [this.gl, this.gl.TEXTURE_2D];
    const texture = gl.createTexture();
    gl.bindTexture(target, texture);
    gl.texImage2D(target, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.generateMipmap(target);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    // Without this, a sign that is seen at a slant blurs.
    const slant = gl.getExtension("EXT_texture_filter_anisotropic");
    if (slant) gl.texParameteri(target, slant.TEXTURE_MAX_ANISOTROPY_EXT, 2);
    return texture;
  }

  /** @param {Camera} camera */
  beginFrame(camera) {
    const gl = this.gl;
    this.#eye = camera.eye;
    const zoom = 2 * camera.focalLength;
    for (const { program, axes, lens } of Object.values(this.#programs)) {
      gl.useProgram(program);
      gl.uniformMatrix3fv(axes, false, camera.axes.flat());
      gl.uniform2f(lens, zoom / camera.width, zoom / camera.height);
    }
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** @param {string} variant @param {"cover" | "fade" | "blend"} how */
  use(variant, how = "cover") {
    const gl = this.gl;
    this.#program = this.#programs[variant];
    gl.useProgram(this.#program.program);
    gl.depthMask(how !== "blend");
    if (how === "cover") gl.disable(gl.BLEND);
    else gl.enable(gl.BLEND);
  }

  /**
   * The GPU gets places relative to the eye, since its floats are too coarse far from the spawn.
   * @param {Batch} batch @param {Vec} origin
   */
  draw(batch, origin, first = 0, quads = batch.quads) {
    const gl = this.gl;
    gl.uniform3fv(this.#program.offset, minus(origin, this.#eye));
    gl.bindVertexArray(batch.array);
    gl.drawElements(gl.TRIANGLES, 6 * quads, gl.UNSIGNED_INT, 24 * first);
  }

  #newBatch() {
    const gl = this.gl;
    const batch = { array: gl.createVertexArray(), buffer: gl.createBuffer(), quads: 0 };
    gl.bindVertexArray(batch.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, batch.buffer);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
    for (let place = 0; place < 3; place++) {
      gl.enableVertexAttribArray(place);
      gl.vertexAttribPointer(place, 3, gl.FLOAT, false, 4 * FLOATS, 12 * place);
    }
    return batch;
  }
}
