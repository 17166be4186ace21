/** Everything over the 3D view: buttons, chat, name tags and labels. */

import { child, icon, rem } from "./dom.js";
import { Marks } from "./marks.js";
import { CHAT_LINE } from "./rules.js";
import { sounds } from "./sounds.js";
import { INKS, LIGHTS, directionOf, paragraph, written } from "./text.js";
import { clamp } from "./vec.js";

/** @import { Pixel } from "./camera.js" */

const CHAT_LINES = 4;
const [SHOWN_MS, FADE_MS] = [7000, 600];
const EDGE = 6;
const [NARROW_REM, LOW_REM] = [34, 22];
// A build fills a picture of this shape. A view that is taller adds only sky and ground.
const PICTURE_SHAPE = 9 / 16;
const [SKY_FOR_WORDS, GROUND_FOR_STICK] = [56, 124];
const [LARGEST_CARD_REM, SMALLEST_CARD_REM] = [1.45, 0.9];
const ICONS = {
  home: "M8 1l7 7h-2v7h-3v-5H6v5H3V8H1z",
  sound: "M1 6h3l4-4v12l-4-4H1zM10 5h1.5v6H10zM13 3h1.5v10H13z",
  chat: "M1 2h14v9H8l-4 4v-4H1z",
  jump: "M8 2l6 7h-4v5H6V9H2z",
};

/** @param {Element} parent @param {keyof ICONS} name @param {string} label */
function button(parent, name, label) {
  const element = child(parent, "button", name);
  Object.assign(element, { type: "button", title: label });
  element.setAttribute("aria-label", label);
  icon(element, ICONS[name]);
  return element;
}

export class Hud {
  root = document.createElement("div");
  canvas = child(this.root, "canvas", "canvas");
  crosshair = child(this.root, "div", "crosshair");
  #tags = child(this.root, "div", "tags");
  marks = new Marks(child(this.root, "div", "marks"));
  stick = child(this.root, "div", "stick");
  knob = child(this.stick, "div", "knob");
  #top = child(this.root, "div", "top");
  #bar = child(this.#top, "div", "bar");
  #log = child(this.#top, "div", "log");
  #input = child(this.#bar, "input", "input");
  #label = child(this.root, "div", "label");
  #card = child(this.root, "div", "card");
  #status = child(this.root, "div", "status");
  /** What the card shows, and in how large a view. */
  #carded = "";
  /** @type {((text: string) => void) | undefined} */
  onSay;
  /** @type {HTMLElement | undefined} */
  #hint;
  #texts;

  /** @param {Record<string, string>} texts @param {string} homeKey */
  constructor(texts, homeKey) {
    this.#texts = texts;
    this.root.className = "lab-view";
    this.chat = button(this.#bar, "chat", texts["lab.chat"]);
    this.sound = button(this.#bar, "sound", texts["lab.sound"]);
    this.home = button(this.#bar, "home", texts[homeKey]);
    child(this.home, "span", "words", texts[homeKey]);
    this.jump = button(this.root, "jump", texts["lab.jump"]);
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "application");
    this.canvas.setAttribute("aria-label", texts["lab.world"]);
    this.#log.setAttribute("role", "log");
    this.#status.setAttribute("role", "status");
    for (const each of [this.#input, this.chat, this.#card, this.#label, this.crosshair]) {
      each.hidden = true;
    }
    const touch = matchMedia("(pointer: coarse)").matches;
    this.root.classList.toggle("lab-touch", touch);
    this.hint(touch ? "lab.touch-hint" : "lab.keyboard-hint");
    this.#setUpButtons();
    this.#setUpChat();
  }

  #setUpButtons() {
    const showSound = () => this.sound.setAttribute("aria-pressed", String(!sounds.muted));
    showSound();
    this.sound.addEventListener("click", () => {
      sounds.toggle();
      showSound();
    });
    // A clicked button must give up the focus, or the next Space would press it and not jump.
    this.root.addEventListener("click", (event) => {
      if (event.detail && this.#input.hidden) this.canvas.focus({ preventScroll: true });
    });
  }

  #setUpChat() {
    const [input, placeholder] = [this.#input, this.#texts["lab.say-something"]];
    input.setAttribute("aria-label", placeholder);
    Object.assign(input, { maxLength: CHAT_LINE, placeholder, enterKeyHint: "send", dir: "auto" });
    this.chat.addEventListener("click", () => this.openChat());
    input.addEventListener("blur", () => (input.hidden = true));
    input.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      if (event.key === "Enter") this.onSay?.(input.value);
      input.value = "";
      this.canvas.focus();
    });
  }

  /** Safari 15 has no container queries. @param {number} width @param {number} height */
  fit(width, height) {
    const { classList } = this.root;
    const spare = (height - PICTURE_SHAPE * width) / 2;
    classList.toggle("lab-sky-above", spare >= SKY_FOR_WORDS && width >= NARROW_REM * rem());
    classList.toggle("lab-ground-below", spare >= GROUND_FOR_STICK);
    classList.toggle("lab-low", height < LOW_REM * rem());
  }

  openChat() {
    if (this.chat.hidden) return;
    this.#input.hidden = false;
    this.#input.focus();
  }

  /** @param {string[]} lines */
  hear(lines) {
    sounds.play("chat");
    for (const line of lines.slice(-CHAT_LINES)) showBriefly(this.#log, line);
    while (this.#log.children.length > CHAT_LINES) this.#log.firstChild?.remove();
  }

  /** @param {string} key */
  hint(key) {
    this.#hint?.remove();
    this.#hint = showBriefly(this.#log, this.#texts[key]);
    this.#hint.classList.add("lab-hint");
  }

  /**
   * Cover the view with a message, or uncover it.
   * @param {string | null} key
   * @param {() => void} [resume]
   */
  status(key, resume) {
    this.#status.hidden = !key;
    this.#status.replaceChildren();
    if (key) child(this.#status, "p", "message", this.#texts[key]);
    if (resume) {
      const button = child(this.#status, "button", "resume", this.#texts["lab.play-here"]);
      button.addEventListener("click", resume);
    }
  }

  /** @param {(Pixel & {name: string})[]} tags */
  nameTags(tags) {
    while (this.#tags.children.length > tags.length) this.#tags.lastChild?.remove();
    tags.forEach(({ name, x, y }, index) => {
      const known = this.#tags.children[index];
      const tag = known instanceof HTMLElement ? known : child(this.#tags, "div", "tag");
      if (tag.textContent !== name) tag.textContent = name;
      tag.style.translate = `calc(${Math.round(x)}px - 50%) calc(${Math.round(y)}px - 100%)`;
    });
  }

  /** A board, enlarged. @param {string[][]} signs @param {Pixel | null} middle */
  card(signs, middle) {
    const lines = written(signs.flat());
    this.#card.hidden = !middle || !lines.length;
    if (!middle || !lines.length) return;
    const content = [this.root.offsetWidth, this.root.offsetHeight, ...lines].join("\n");
    if (content !== this.#carded) this.#fillCard(lines);
    this.#carded = content;
    this.#centre(this.#card, middle);
  }

  /** @param {PointerEvent} event */
  cardCovers({ clientX: x, clientY: y }) {
    const { left, right, top, bottom } = this.#card.getBoundingClientRect();
    return x > left && x < right && y > top && y < bottom;
  }

  /** Lines that would be too small in one column go in two. @param {string[]} lines */
  #fillCard(lines) {
    const card = this.#card;
    const direction = directionOf(lines.join(""));
    card.dir = direction;
    card.replaceChildren(...lines.map((line) => paragraph(line, INKS, direction)));
    /** @param {number} columns */
    const sizeIn = (columns) => {
      card.style.gridTemplateRows = `repeat(${Math.ceil(lines.length / columns)}, auto)`;
      card.style.fontSize = `${LARGEST_CARD_REM}rem`;
      const across = (this.root.offsetWidth - 2 * EDGE) / card.offsetWidth;
      const down = (this.root.offsetHeight - 2 * EDGE) / card.offsetHeight;
      return LARGEST_CARD_REM * Math.min(1, 0.97 * across, 0.97 * down);
    };
    const [inOne, inTwo] = [sizeIn(1), sizeIn(2)];
    const columns = inOne < SMALLEST_CARD_REM && inTwo > inOne ? 2 : 1;
    card.style.fontSize = `${sizeIn(columns)}rem`;
  }

  /** A lever's name. @param {string} name @param {boolean} inReach @param {Pixel | null} middle */
  label(name, inReach, middle) {
    this.#label.hidden = !middle;
    if (!middle) return;
    const known = name || this.#texts["lab.lever"];
    const text = inReach ? known : this.#texts["lab.far-lever"].replace("{name}", () => known);
    if (this.#label.textContent !== text) this.#label.textContent = text;
    this.#label.dir = directionOf(text);
    this.#centre(this.#label, middle);
  }

  /** @param {HTMLElement} element @param {Pixel} middle */
  #centre(element, middle) {
    const { offsetWidth: width, offsetHeight: height } = element;
    const x = clamp(middle.x - width / 2, EDGE, this.root.offsetWidth - width - EDGE);
    const y = clamp(middle.y - height / 2, EDGE, this.root.offsetHeight - height - EDGE);
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}

/** @param {HTMLElement} parent @param {string} line */
function showBriefly(parent, line) {
  const element = parent.appendChild(paragraph(line, LIGHTS, directionOf(line)));
  // A timer starts the fade, since a long CSS animation would keep the compositor busy.
  setTimeout(() => element.classList.add("lab-fading"), SHOWN_MS);
  setTimeout(() => element.remove(), SHOWN_MS + FADE_MS);
  return element;
}
