/** The lesson panel, and the world beside it. */

import { element, follow, onUpdate } from "./live.js";
import "./pad.js";
import { send } from "./sending.js";
import "./speech.js";
import "./texts.js";
import "./table.js";
import { texts } from "./words.js";

const TOAST_MS = 5000;
const DOUBLE_TAP_MS = 500;

/** @type {ReturnType<typeof import("/lab/static/main.js").startWorld>} */
let world = null;
/** @type {(name: string) => void} */
let play = () => {};
let toastTimer = 0;
let hadFocus = false;

function progress() {
  const { lesson, stars } = element("heading").querySelector("h1")?.dataset ?? {};
  return { lesson, stars: Number(stars), sound: element("sound").textContent ?? "" };
}

let before = progress();

function mark() {
  world?.mark(JSON.parse(element("marks").textContent ?? "[]"));
}

onUpdate((ids) => {
  const now = progress();
  if (now.lesson !== before.lesson) {
    element("more").scrollTop = 0;
    element("toast").replaceChildren();
  } else if (now.stars > before.stars) {
    element("toast").replaceChildren(...element("prize").cloneNode(true).childNodes);
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => element("toast").replaceChildren(), TOAST_MS);
    play("win");
  }
  if (now.sound && now.sound !== before.sound) play(now.sound.split(" ")[2]);
  before = now;
  if (ids.includes("marks")) mark();
  // The button that had the focus has gone, so it moves on to what is asked now.
  if (hadFocus && document.activeElement === document.body) {
    const next = document.querySelector("#panel button.asked") ?? element("quest");
    /** @type {HTMLElement} */ (next).focus({ preventScroll: true });
  }
});
document.addEventListener("focusin", ({ target }) => {
  hadFocus = target instanceof Element && Boolean(target.closest("#panel, #course"));
});

// Another button or question takes this one's place, and a double tap would press that too, unread.
element("panel").addEventListener("click", ({ target, detail: taps }) => {
  if (!taps || !(target instanceof Element) || !target.closest("[data-single]")) return;
  const { style } = element("panel");
  style.pointerEvents = "none";
  setTimeout(() => (style.pointerEvents = ""), DOUBLE_TAP_MS);
});

element("tabs").addEventListener("change", ({ target }) => {
  const tab = /** @type {HTMLInputElement} */ (target).value;
  document.body.dataset.tab = tab;
  element("more").scrollTop = 0;
  follow({ tab });
  if (tab === "code") void import("./code.js");
});

element("fold").addEventListener("click", () => {
  element("panel").hidden = !element("panel").hidden;
  element("fold").setAttribute("aria-expanded", String(!element("panel").hidden));
});

follow(element("world") ? {} : { flat: "" });

if (element("world")) {
  const { startWorld } = await import("/lab/static/main.js");
  world = startWorld(element("world"), { onHome: () => send("/act", [["action", "home"]]), texts });
  if (world) {
    play = world.play;
    mark();
  } else {
    document.body.classList.add("no-world");
    follow({ flat: "" });
    const { sounds } = await import("/lab/static/sounds.js");
    play = (name) => sounds.play(name);
  }
}
