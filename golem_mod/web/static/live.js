/** Keeps a page's parts up to date from the server, and says so when it cannot. */

import { fill } from "./patch.js";

const RELOAD = 4000;
const RETRY_MS = 1000;
const SPEAKS_EVERY = 2; // seconds
const SILENT_SECONDS = 5;

/** @type {WebSocket | undefined} */
let socket;
let silence = 0;
/** @type {Record<string, string>} */
let options = {};

/** Fires "update" with the ids that changed, "refusal" with a reason, and "wrong-page", which may be cancelled. */
export const page = new EventTarget();

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The team or the class that this page shows. The server refuses what is meant for another. */
export function whose() {
  const { team, class: schoolClass } = document.body.dataset;
  return { ...(team && { team }), ...(schoolClass && { class: schoolClass }) };
}

/** @param {(ids: string[]) => void} listener */
export function onUpdate(listener) {
  page.addEventListener("update", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/**
 * Send fields over the connection, if that is known to work. Returns whether they were sent.
 * @param {URLSearchParams} fields
 */
export function tell(fields) {
  const works = socket?.readyState === WebSocket.OPEN && silence <= SPEAKS_EVERY;
  if (works) socket?.send(JSON.stringify(Object.fromEntries(fields)));
  return works;
}

export function startAgain() {
  if (page.dispatchEvent(new Event("wrong-page", { cancelable: true }))) {
    location.replace(document.body.dataset.restart ?? location.href);
  }
}

/**
 * Follow the page's live parts. Calling it again replaces the connection.
 * @param {Record<string, string>} [more] Options for the server, added to those so far.
 */
export function follow(more = {}) {
  options = { ...options, ...more };
  const url = new URL(document.body.dataset.live ?? "", location.origin.replace("http", "ws"));
  for (const [name, value] of Object.entries({ ...whose(), ...options })) {
    url.searchParams.set(name, value);
  }
  socket?.close();
  const mine = (socket = new WebSocket(url));
  silence = 0;
  mine.onmessage = ({ data }) => {
    if (socket !== mine) return;
    silence = 0;
    element("offline").hidden = true;
    /** @type {Record<string, string>} */
    const { refusal, ...parts } = JSON.parse(data);
    if (refusal) page.dispatchEvent(new CustomEvent("refusal", { detail: refusal }));
    for (const [id, html] of Object.entries(parts)) if (element(id)) fill(element(id), html);
    page.dispatchEvent(new CustomEvent("update", { detail: Object.keys(parts) }));
  };
  mine.onclose = ({ code }) => {
    if (socket !== mine) return;
    socket = undefined;
    if (code === RELOAD) return startAgain();
    element("offline").hidden = false;
    setTimeout(() => socket || follow(), RETRY_MS);
  };
}

setInterval(() => {
  if (socket && ++silence >= SILENT_SECONDS) {
    element("offline").hidden = false;
    follow();
  }
}, 1000);
