/** What is on the screen. A frame is drawn only when something in it has changed. */

import { Camera } from "./camera.js";
import { Confetti } from "./confetti.js";
import { Crowd } from "./crowd.js";
import { Levers } from "./levers.js";
import { UP, addOutline, boundsOf } from "./pointing.js";
import { Quads } from "./quads.js";
import { Renderer } from "./renderer.js";
import { plain } from "./text.js";
import { add, axes, minus, mix } from "./vec.js";
import { World } from "./world.js";

/** @import { Target } from "./pointing.js" */

const MOST_PIXELS = 3_000_000;
const SLOW_FRAME = 0.04;
const AT_REST_MS = 250;

export class View {
  world = new World();
  camera = new Camera();
  crowd = new Crowd();
  confetti = new Confetti();
  levers = new Levers();
  /** @type {import("./main.js").Stats} */
  stats = { frames: 0, drawMs: 0, drawCalls: 0, quads: 0, chunksMeshed: 0, meshMs: 0 };
  #props = new Quads();
  #changed = true;
  #pose = "";
  #movedAt = 0;
  /** How fine the picture is while the camera moves. At rest it is always 1. */
  #sharpness = 1;
  #slowFrames = 0;
  /** @type {Target | null} */
  #target = null;
  #inReach = false;
  #renderer;
  #hud;

  /** @param {WebGL2RenderingContext} gl @param {import("./hud.js").Hud} hud */
  constructor(gl, hud) {
    this.#hud = hud;
    this.#renderer = new Renderer(gl, this.world, this.camera, this.stats);
    // A sleeping tablet takes the GPU's memory back, and preventDefault asks for it again.
    hud.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    hud.canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = new Renderer(gl, this.world, this.camera, this.stats);
      this.invalidate();
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.camera.width = Math.max(1, contentRect.width);
      this.camera.height = Math.max(1, contentRect.height);
      this.invalidate();
    }).observe(hud.root);
  }

  invalidate() {
    this.#changed = true;
  }

  /** @param {import("./body.js").Body} body */
  follow({ eye, yaw, pitch }) {
    const pose = [eye, yaw, pitch].join();
    if (pose === this.#pose) return;
    Object.assign(this.camera, { eye, axes: axes(yaw, pitch) });
    this.#pose = pose;
    this.#movedAt = performance.now();
    this.#changed = true;
  }

  /** @param {Target | null} target @param {boolean} inReach */
  point(target, inReach) {
    /** @type {(target: Target | null, inReach: boolean) => string} */
    const shown = (target, inReach) =>
      target && (inReach || target.lever || this.world.sign(target.pos))
        ? [target.pos, target.lever, inReach].join()
        : "";
    this.#changed ||= shown(target, inReach) !== shown(this.#target, this.#inReach);
    this.#target = target;
    this.#inReach = inReach;
  }

  /** @param {number} seconds Since the last call. */
  update(seconds) {
    const changes = [
      this.#renderer.remesh(),
      this.levers.step(),
      this.confetti.step(),
      this.crowd.step(seconds, this.camera),
      this.#fitCanvas(seconds),
    ];
    if (this.#changed || changes.includes(true)) this.#draw();
  }

  /** A slow machine gets a coarser picture while the camera moves. @param {number} seconds */
  #fitCanvas(seconds) {
    const moving = performance.now() - this.#movedAt < AT_REST_MS;
    this.#slowFrames = moving && seconds > SLOW_FRAME ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames > 5)
      [this.#sharpness, this.#slowFrames] = [Math.max(0.45, 0.75 * this.#sharpness), 0];
    const [{ width, height }, canvas] = [this.camera, this.#hud.canvas];
    const finest = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const [across, down] = [width, height].map((side) =>
      Math.ceil(side * finest * (moving ? this.#sharpness : 1)),
    );
    if (canvas.width === across && canvas.height === down) return false;
    Object.assign(canvas, { width: across, height: down });
    return true;
  }

  #draw() {
    const [start, props, { eye }] = [performance.now(), this.#props.clear(), this.camera];
    this.levers.draw(props, this.world, this.#renderer.levers(), eye, this.#target?.lever);
    this.#hud.nameTags(this.crowd.draw(props, this.camera));
    this.confetti.draw(props, eye);
    this.#showTarget();
    this.#renderer.draw(props);
    this.#changed = false;
    this.stats.frames++;
    this.stats.drawMs += performance.now() - start;
  }

  #showTarget() {
    const [{ world, camera }, hud, target] = [this, this.#hud, this.#target];
    const [lever, sign] = [target?.lever, target && world.sign(target.pos)];
    hud.card(
      sign ?? [],
      target && sign ? camera.project(mix(...boundsOf(world, target.pos), 0.5)) : null,
    );
    hud.canvas.classList.toggle("lab-usable", Boolean(lever) && this.#inReach);
    if (lever && !sign) {
      const name = world.sign(add(lever, UP))?.map(plain).filter(Boolean).join(" ") || "Lever";
      const above = camera.project(add(mix(...boundsOf(world, lever), 0.5), UP, 0.42));
      const text = this.#inReach ? name : `${name} (walk closer)`;
      hud.label(text, above && { x: above.x, y: above.y - 10 });
    } else {
      hud.label("", null);
    }
    if (target && !lever && this.#inReach) {
      const [low, high] = boundsOf(world, target.pos);
      addOutline(this.#props, [minus(low, camera.eye), minus(high, camera.eye)]);
    }
  }
}
