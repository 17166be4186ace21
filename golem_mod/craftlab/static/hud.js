/** Everything over the 3D view: buttons, chat, name tags and labels. */

import { written } from "./signs.js";
import { INKS, LIGHTS, paragraph } from "./text.js";
import { clamp } from "./vec.js";

/** @import { Point } from "./controls.js" */

const CHAT_LINES = 4;
const ICONS = {
  home: "M8 1l7 7h-2v7h-3v-5H6v5H3V8H1z",
  sound: "M1 6h3l4-4v12l-4-4H1zM10 5h1.5v6H10zM13 3h1.5v10H13z",
  chat: "M1 2h14v9H8l-4 4v-4H1z",
  jump: "M8 2l6 7h-4v5H6V9H2z",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {string} name
 */
function child(parent, tag, name, text = "") {
  const element = document.createElement(tag);
  return parent.appendChild(
    Object.assign(element, { className: `lab-${name}`, textContent: text }),
  );
}

/** @param {Element} parent @param {keyof ICONS} name @param {string} label */
function button(parent, name, label) {
  const element = Object.assign(child(parent, "button", name), { type: "button", title: label });
  element.setAttribute("aria-label", label);
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", ICONS[name]);
  element.appendChild(svg).append(path);
  return element;
}

export class Hud {
  root = Object.assign(document.createElement("div"), { className: "lab-view" });
  canvas = child(this.root, "canvas", "canvas");
  crosshair = child(this.root, "div", "crosshair");
  #tags = child(this.root, "div", "tags");
  #card = child(this.root, "div", "card");
  #label = child(this.root, "div", "label");
  #chat = child(this.root, "div", "log");
  #hint = child(this.root, "div", "hint");
  stick = child(this.root, "div", "stick");
  knob = child(this.stick, "div", "knob");
  #bar = child(this.root, "div", "bar");
  #input = child(this.#bar, "input", "input");
  chat = button(this.#bar, "chat", "Chat");
  sound = button(this.#bar, "sound", "Sound");
  home;
  jump;
  #status = child(this.root, "div", "status");
  /** @type {(text: string) => void} */
  onSay = () => {};

  /** @param {string} homeLabel */
  constructor(homeLabel) {
    this.home = button(this.#bar, "home", homeLabel);
    child(this.home, "span", "words", homeLabel);
    this.jump = button(this.#bar, "jump", "Jump");
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "application");
    this.canvas.setAttribute(
      "aria-label",
      "The block world. W, A, S and D walk, and E uses a lever.",
    );
    this.#chat.setAttribute("role", "log");
    this.#status.setAttribute("role", "status");
    this.#input.setAttribute("aria-label", "Say something");
    Object.assign(this.#input, {
      maxLength: 256,
      placeholder: "Say something",
      enterKeyHint: "send",
    });
    for (const each of [this.#input, this.chat, this.#card, this.#label, this.crosshair])
      each.hidden = true;
    const touch = matchMedia("(pointer: coarse)").matches;
    this.root.classList.toggle("lab-touch", touch);
    this.hint(touch ? "Drag to look. Tap to use." : "WASD to walk. Drag to look. Click to use.");
    this.chat.addEventListener("click", () => this.openChat());
    // A clicked button must give up the focus, or the next Space would press it and not jump.
    this.#bar.addEventListener("click", (event) => {
      if (event.detail && this.#input.hidden) this.canvas.focus({ preventScroll: true });
    });
    this.#input.addEventListener("blur", () => (this.#input.hidden = true));
    this.#input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Enter") this.onSay(this.#input.value);
      this.#input.value = "";
      this.canvas.focus();
    });
  }

  openChat() {
    if (this.chat.hidden) return;
    this.#input.hidden = false;
    this.#input.focus();
  }

  /** @param {string[]} lines */
  hear(lines) {
    for (const line of lines.slice(-CHAT_LINES)) this.#fadeIn(this.#chat, line);
    while (this.#chat.children.length > CHAT_LINES) this.#chat.firstChild?.remove();
  }

  /** @param {string} text */
  hint(text) {
    this.#hint.replaceChildren();
    this.#fadeIn(this.#hint, text);
  }

  /**
   * Cover the view with a message, or uncover it.
   * @param {string} text
   * @param {() => void} [resume]
   */
  status(text, resume) {
    this.#status.hidden = !text;
    this.#status.replaceChildren();
    child(this.#status, "p", "message", text);
    if (resume)
      child(this.#status, "button", "resume", "Play here").addEventListener("click", resume);
  }

  /** @param {(Point & {name: string})[]} tags */
  nameTags(tags) {
    while (this.#tags.children.length > tags.length) this.#tags.lastChild?.remove();
    tags.forEach(({ name, x, y }, index) => {
      const known = this.#tags.children[index];
      const tag = known instanceof HTMLElement ? known : child(this.#tags, "div", "tag");
      if (tag.textContent !== name) tag.textContent = name;
      tag.style.translate = `calc(${Math.round(x)}px - 50%) calc(${Math.round(y)}px - 100%)`;
    });
  }

  /** A sign, enlarged. @param {string[]} lines @param {Point | null} middle */
  card(lines, middle) {
    this.#show(
      this.#card,
      written(lines).map((line) => paragraph(line, INKS)),
      middle,
    );
  }

  /** A lever's name. @param {string} text @param {Point | null} middle */
  label(text, middle) {
    this.#show(this.#label, [text], middle);
  }

  /**
   * @param {HTMLElement} element
   * @param {(Node | string)[]} content
   * @param {Point | null} middle
   */
  #show(element, content, middle) {
    element.hidden = !middle || !content.length;
    if (!middle) return;
    element.replaceChildren(...content);
    const { offsetWidth: width, offsetHeight: height } = element;
    const x = clamp(middle.x - width / 2, 6, this.root.offsetWidth - width - 6);
    const y = clamp(middle.y - height / 2, 6, this.root.offsetHeight - height - 6);
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  /** @param {HTMLElement} parent @param {string} line */
  #fadeIn(parent, line) {
    const element = parent.appendChild(paragraph(line, LIGHTS));
    // A timer starts the fade, since a long CSS animation would keep the compositor busy.
    setTimeout(() => element.classList.add("lab-fading"), 7000);
    setTimeout(() => element.remove(), 7600);
  }
}
