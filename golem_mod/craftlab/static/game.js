/** The game itself: the server's messages and the player's actions come in, and frames go out. */

import { LEVER, LIT_LAMP, idOf } from "./blocks.js";
import { Body, EYE } from "./body.js";
import { Controls } from "./controls.js";
import { Link } from "./link.js";
import { pointAt } from "./pointing.js";
import { Sounds } from "./sounds.js";
import { add, distance, gap } from "./vec.js";

/** @import { Point } from "./controls.js" */
/** @import { Vec } from "./vec.js" */

const REPORT_MS = 100;
const DEGREES_PER_PIXEL = 0.2;

export class Game {
  name = "";
  sounds = new Sounds();
  /** Whether the ground around the player has arrived, so that it is safe to move. */
  #loaded = false;
  #teleports = 0;
  #reach = 0;
  #reported = { pose: "", time: 0 };
  #lastFrame = performance.now();
  #onReady = () => {};
  /** @type {Promise<void>} */
  ready = new Promise((resolve) => (this.#onReady = resolve));
  #view;
  #hud;
  #link;
  #controls;

  /**
   * @param {import("./view.js").View} view
   * @param {import("./hud.js").Hud} hud
   * @param {() => void} [onHome]
   */
  constructor(view, hud, onHome) {
    this.#view = view;
    this.#hud = hud;
    this.body = new Body(view.world);
    this.#link = new Link(
      (message) => this.#hear(message),
      (replaced) => this.#lose(replaced),
    );
    const goHome = onHome ?? (() => this.#link.send({ type: "home" }));
    const showSound = () => hud.sound.setAttribute("aria-pressed", String(!this.sounds.muted));
    this.#controls = new Controls(hud, {
      look: (right, down) => this.body.turn(right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL),
      use: (point) => this.#use(point),
      keys: {
        KeyH: () => hud.home.click(),
        KeyM: () => hud.sound.click(),
        KeyT: () => hud.openChat(),
      },
    });
    hud.home.addEventListener("click", () => goHome());
    hud.sound.addEventListener("click", () => {
      this.sounds.toggle();
      showSound();
    });
    showSound();
    hud.onSay = (text) => this.#link.send({ type: "say", text });
    hud.status("Loading the world…");
    view.world.onEdit = (pos, before, after) => this.#notice(pos, before, after);
    this.#frame();
  }

  /** @param {import("./link.js").Message} message */
  #hear(message) {
    const { world, crowd } = this.#view;
    switch (message.type) {
      case "hello":
        world.clear();
        crowd.meet([]);
        [crowd.ownId, this.name, this.#reach] = [message.id, message.name, message.reach];
        this.#hud.chat.hidden = !message.chat;
        return;
      case "place":
        this.body.place(message);
        this.#teleports = message.teleports;
        this.#loaded = false;
        this.#reported.pose = this.#pose();
        return;
      case "loaded":
        this.#loaded = true;
        this.#hud.status("");
        return this.#view.invalidate();
      case "view":
        return world.look(message);
      case "chunk":
        return world.load(message);
      case "edits":
        return world.edit(message);
      case "crowd":
        crowd.meet(message.who);
        return this.#view.invalidate();
      case "poses":
        return crowd.place(message.at);
      case "chat":
        this.sounds.play("chat");
        return this.#hud.hear(message.lines);
      case "notice":
        return this.#hud.hint(message.text);
    }
  }

  /** @param {boolean} replaced */
  #lose(replaced) {
    this.#loaded = false;
    if (replaced) this.#hud.status("You are playing in another tab.", () => this.#link.connect());
    else this.#hud.status("Connecting…");
  }

  /** @param {Vec} pos @param {number} before @param {number} after */
  #notice(pos, before, after) {
    const away = distance(pos, this.body.pos);
    if (idOf(after) === LEVER && (before ^ after) === 8 && away < 24) {
      this.#view.levers.flip(pos);
      if (away < 10) this.sounds.play(after & 8 ? "on" : "off");
    }
    if (idOf(after) === LIT_LAMP && away < 26) this.sounds.play("lamp");
  }

  /** @param {Point | null} point */
  #targetAt(point) {
    const { world, camera } = this.#view;
    return pointAt(world, camera.eye, point ? camera.ray(point) : camera.axes[2]);
  }

  /** A little short of the server's measure, which has our place rounded. @param {Vec} pos */
  #reaches(pos) {
    return gap(add(this.body.pos, [0, EYE, 0]), pos, 1) <= this.#reach - 0.01;
  }

  /** @param {Point | null} point */
  #use(point) {
    this.#view.follow(this.body);
    const target = this.#targetAt(point);
    if (!target || !this.#loaded) return;
    const pos = target.lever ?? target.pos;
    if (this.#reaches(pos)) {
      this.#report();
      this.#link.send({ type: "use", pos, face: target.face });
      if (!target.lever) this.sounds.play("hit");
    } else if (target.lever) {
      this.sounds.play("no");
      this.#hud.hint("Walk closer.");
    }
  }

  #pose() {
    return [this.body.pos, this.body.yaw, this.body.pitch].join();
  }

  #report() {
    if (this.#pose() === this.#reported.pose) return;
    this.#reported = { pose: this.#pose(), time: performance.now() };
    const [yaw, pitch, ...pos] = [this.body.yaw, this.body.pitch, ...this.body.pos].map(
      (value) => +value.toFixed(4),
    );
    this.#link.send({ type: "move", teleports: this.#teleports, pos, yaw, pitch });
  }

  #frame() {
    requestAnimationFrame(() => this.#frame());
    const [now, view, body] = [performance.now(), this.#view, this.body];
    const seconds = Math.min(0.25, (now - this.#lastFrame) / 1000);
    this.#lastFrame = now;
    if (!this.#loaded) return;
    const paces = Math.floor(body.walked / 1.8);
    body.step(this.#controls.wish(), seconds);
    if (Math.floor(body.walked / 1.8) > paces) this.sounds.play("step");
    if (now - this.#reported.time >= REPORT_MS) this.#report();
    view.follow(body);
    const { pointer, aiming } = this.#controls;
    const target = pointer || aiming ? this.#targetAt(pointer) : null;
    if (this.#hud.crosshair.hidden === aiming) this.#hud.crosshair.hidden = !aiming;
    view.point(target, target !== null && this.#reaches(target.lever ?? target.pos));
    view.update(seconds);
    if (!view.world.stale.size) this.#onReady();
  }
}
