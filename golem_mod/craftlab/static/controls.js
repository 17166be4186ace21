/** Keyboard, mouse and touch. Nothing needs pointer lock or a right-click. */

import { clamp } from "./vec.js";

/** @typedef {{x: number, y: number}} Point */
/**
 * @typedef {object} Actions
 * @property {(right: number, down: number) => void} look By so many pixels.
 * @property {(point: Point | null) => void} use At a point, or else at the middle of the view.
 * @property {Record<string, () => void>} keys By key code.
 */

/** Keys by position, so WASD is the same shape on every layout. @type {Record<string, string>} */
const HELD = {
  KeyW: "ahead",
  ArrowUp: "ahead",
  KeyS: "back",
  ArrowDown: "back",
  KeyA: "left",
  KeyD: "right",
  ArrowLeft: "turnLeft",
  ArrowRight: "turnRight",
  KeyR: "up",
  KeyF: "down",
  Space: "jump",
};
const TOUCH_LINGERS_MS = 2500;

export class Controls {
  /** Where the mouse is, or where a finger just tapped. @type {Point | null} */
  pointer = null;
  /** Whether the keyboard is aiming, through the middle of the view. */
  aiming = false;
  /** @type {Set<string>} */
  #held = new Set();
  /**
   * Kept until they are read, so that a tap between two slow frames still counts.
   * @type {Set<string>}
   */
  #tapped = new Set();
  #stick = { x: 0, y: 0 };
  #linger = 0;
  #hud;
  #actions;

  /** @param {import("./hud.js").Hud} hud @param {Actions} actions */
  constructor(hud, actions) {
    this.#hud = hud;
    this.#actions = actions;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    this.#follow(hud.canvas, (_, right, down) => actions.look(right, down));
    this.#follow(
      hud.stick,
      (event) => this.#push(event),
      () => this.#push(null),
    );
    hud.jump.addEventListener("pointerdown", () => this.#tapped.add("Space"));
    hud.canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch")
        [this.pointer, this.aiming] = [this.#pointOf(event), false];
    });
    hud.canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.pointer = null;
    });
    hud.root.addEventListener("contextmenu", (event) => {
      if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
    });
  }

  /** @returns {import("./body.js").Wish} */
  wish() {
    const wanted = new Set([...this.#held, ...this.#tapped].map((code) => HELD[code]));
    this.#tapped.clear();
    /** @type {(more: string, less: string) => number} */
    const axis = (more, less) => +wanted.has(more) - +wanted.has(less);
    return {
      ahead: axis("ahead", "back") - this.#stick.y,
      aside: axis("right", "left") + this.#stick.x,
      turn: axis("turnRight", "turnLeft"),
      tilt: axis("down", "up"),
      jump: wanted.has("jump"),
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (!this.#hud.root.offsetWidth) return;
    if (target instanceof HTMLElement && target !== document.body && target !== this.#hud.canvas) {
      const typing = target.isContentEditable || target.closest("input, textarea, select, dialog");
      if (typing || code === "Space" || code === "Enter") return;
    }
    if (code in HELD) {
      this.#held.add(code);
      if (!event.repeat) this.#tapped.add(code);
      if (/^(turn|up|down)/.test(HELD[code]) && !this.pointer) this.aiming = true;
    } else if (code === "KeyE" || code === "Enter") {
      this.aiming = !this.pointer;
      if (!event.repeat) this.#actions.use(this.pointer);
    } else if (code in this.#actions.keys) {
      if (!event.repeat) this.#actions.keys[code]();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * A press that moves is a drag. One that stays put uses what is under it, even on the joystick.
   * @param {HTMLElement} element
   * @param {(event: PointerEvent, right: number, down: number) => void} drag
   */
  #follow(element, drag, release = () => {}) {
    /** @type {Map<number, Point & {dragging: boolean}>} */
    const presses = new Map();
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      presses.set(event.pointerId, { ...this.#pointOf(event), dragging: false });
      this.#hud.canvas.focus({ preventScroll: true });
      if (event.pointerType === "touch") this.#hud.root.classList.add("lab-touch");
    });
    element.addEventListener("pointermove", (event) => {
      const [press, point] = [presses.get(event.pointerId), this.#pointOf(event)];
      if (!press) return;
      const [right, down] = [point.x - press.x, point.y - press.y];
      if (!press.dragging && Math.hypot(right, down) < (event.pointerType === "touch" ? 12 : 6))
        return;
      presses.set(event.pointerId, { ...point, dragging: true });
      drag(event, right, down);
    });
    /** @param {PointerEvent} event */
    const end = (event) => {
      const press = presses.get(event.pointerId);
      presses.delete(event.pointerId);
      release();
      if (press && !press.dragging && event.type === "pointerup") this.#tap(press, event);
    };
    element.addEventListener("pointerup", end);
    element.addEventListener("pointercancel", end);
  }

  /** @param {Point} point @param {PointerEvent} event */
  #tap(point, event) {
    this.pointer = point;
    this.aiming = false;
    clearTimeout(this.#linger);
    if (event.pointerType === "touch") {
      this.#linger = setTimeout(() => (this.pointer = null), TOUCH_LINGERS_MS);
    }
    this.#actions.use(point);
  }

  /** @param {PointerEvent | null} event */
  #push(event) {
    const { left, top, width } = this.#hud.stick.getBoundingClientRect();
    /** @param {number} offset */
    const lean = (offset) => clamp((offset - width / 2) / (0.35 * width), -1, 1);
    this.#stick = event
      ? { x: lean(event.clientX - left), y: lean(event.clientY - top) }
      : { x: 0, y: 0 };
    this.#hud.knob.style.translate = `${55 * this.#stick.x}% ${55 * this.#stick.y}%`;
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    const { left, top } = this.#hud.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
}
