/** Sends a page's forms without leaving it, and opens its dialogs. */

import { element, onUpdate, page, tell, whose } from "./live.js";

const PATIENCE_MS = 8000;
const PROBLEM_MS = 8000;
const STAY_MS = 60_000;

const pageName = Math.random().toString(36).slice(2);
let count = 0;
let queue = Promise.resolve();
let problemTimer = 0;

/**
 * A name for one request, so that the server counts it once however often it is sent.
 * @param {Iterable<string[]>} fields
 */
export function request(fields) {
  return new URLSearchParams([...fields, ...Object.entries(whose()), ["once", `${pageName}-${++count}`]]);
}

/** @param {string} text */
export function complain(text) {
  element("problem").textContent = text;
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => (element("problem").textContent = ""), PROBLEM_MS + 50 * text.length);
}

/**
 * Resolves to the reply, or to nothing if the game is out of reach.
 * @param {string} url
 * @param {URLSearchParams} body
 */
export async function post(url, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const keepalive = document.visibilityState === "hidden";
    const reply = await fetch(url, { method: "POST", body, keepalive, signal: giveUp.signal });
    return { ok: reply.ok, status: reply.status, text: await reply.text() };
  } catch {
    element("offline").hidden = false;
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Send after everything sent before, so that quick taps keep their order. A press goes over the live connection if it
 * can, which costs the game far less than a request.
 * @param {string} url
 * @param {string[][]} fields
 * @param {() => void} [done]
 */
export function send(url, fields, done) {
  const lesson = document.querySelector("[data-lesson]")?.getAttribute("data-lesson");
  const body = request(lesson ? [...fields, ["lesson", lesson]] : fields);
  const pressedAt = Date.now();
  queue = queue.then(async () => {
    // A press that waited out a dead link is forgotten, and would only come as a surprise.
    if (Date.now() - pressedAt >= PATIENCE_MS) return;
    const reply = url === "/act" && tell(body) ? { ok: true, text: "" } : await post(url, body);
    if (reply) complain(reply.ok ? "" : reply.text);
    if (reply?.ok) done?.();
  });
}

page.addEventListener("refusal", (event) => complain(/** @type {CustomEvent} */ (event).detail));

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.hasAttribute("action") || "plain" in form.dataset || event.defaultPrevented) return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.name) fields.push([button.name, button.value]);
  send(form.getAttribute("action") ?? "", fields, () => {
    if ("reload" in form.dataset) location.replace(location.href);
    if ("clear" in form.dataset) form.reset();
  });
  if ("close" in form.dataset) form.closest("dialog")?.close();
});

document.body.dataset.ready = "";

document.addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("[data-open]")?.getAttribute("data-open");
  if (id) /** @type {HTMLDialogElement} */ (element(id)).showModal();
});

const welcome = document.querySelector("dialog#welcome");
if (welcome instanceof HTMLDialogElement) {
  welcome.showModal();
  welcome.addEventListener("close", () => {
    welcome.remove();
    void fetch("/remembered", { method: "POST", keepalive: true }).catch(() => {});
  });
}

if ("stay" in document.body.dataset) {
  let isInUse = true;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isInUse = true), true);
  // A second screen is watched and not touched, while its pupil plays in Minecraft.
  onUpdate((ids) => (isInUse ||= ids.length > 0 && !ids.includes("me") && ids.includes("answer")));
  const stay = () => {
    if (isInUse) void fetch("/stay", { method: "POST" }).catch(() => {});
    isInUse = false;
  };
  stay();
  setInterval(stay, STAY_MS);
}
