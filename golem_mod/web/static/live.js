/** Keeps a page's parts up to date from the server, and sends its forms without leaving it. */

const RELOAD = 4000;
const RETRY_MS = 1000;

/** @type {WebSocket | undefined} */
let socket;
let sending = Promise.resolve();

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Change only what differs, so that focus, typing and open folds survive an update.
 * @param {Node} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((want, place) => {
    const have = old.childNodes[place];
    if (!have) old.appendChild(want);
    else if (have instanceof Element && want instanceof Element) patchElement(have, want);
    else if (have.nodeName !== want.nodeName) have.replaceWith(want);
    else if (have.nodeValue !== want.nodeValue) have.nodeValue = want.nodeValue;
  });
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/**
 * @param {Element} have
 * @param {Element} want
 */
function patchElement(have, want) {
  if (have.nodeName !== want.nodeName || have.getAttribute("id") !== want.getAttribute("id")) {
    have.replaceWith(want);
  } else if (!have.hasAttribute("data-keep")) {
    for (const name of have.getAttributeNames()) {
      if (name !== "open" && !want.hasAttribute(name)) have.removeAttribute(name);
    }
    for (const { name, value } of want.attributes) {
      if (have.getAttribute(name) !== value) have.setAttribute(name, value);
    }
    patch(have, want);
  }
}

/**
 * Follow the page's live parts. Calling it again replaces the connection.
 * @param {string} [query]
 * @param {() => void} [updated]
 */
export function follow(query = "", updated = () => {}) {
  socket?.close();
  const mine = new WebSocket(`ws://${location.host}${document.body.dataset.live}${query}`);
  socket = mine;
  mine.onmessage = ({ data }) => {
    element("offline").hidden = true;
    for (const [id, html] of Object.entries(JSON.parse(data))) {
      if (id === "quest") element("problem").textContent = ""; // it may have been about a pause
      const parsed = document.createElement("template");
      parsed.innerHTML = html;
      patch(element(id), parsed.content);
    }
    updated();
  };
  mine.onclose = ({ code }) => {
    if (socket !== mine) return;
    if (code === RELOAD) return location.reload();
    element("offline").hidden = false;
    setTimeout(() => socket === mine && follow(query, updated), RETRY_MS);
  };
}

/**
 * Post, and show a refusal. Resolves to the reply, or to nothing if the game is out of reach.
 * @param {string} url
 * @param {BodyInit} body
 */
export async function post(url, body) {
  const keepalive = body instanceof URLSearchParams;
  const reply = await fetch(url, { method: "POST", body, keepalive }).catch(() => undefined);
  const refused = reply && !reply.ok && reply.status !== 409;
  element("problem").textContent = refused ? await reply.text() : "";
  if (!reply) element("offline").hidden = false;
  return reply;
}

/**
 * Post after everything sent before, so that quick taps keep their order.
 * @param {string} url
 * @param {Record<string, string>} fields
 */
export function send(url, fields) {
  sending = sending.then(async () => void (await post(url, new URLSearchParams(fields))));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.matches(".upload") || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const fields = [...new FormData(form, event.submitter)].map(([name, v]) => [name, String(v)]);
  send(form.getAttribute("action") ?? "", Object.fromEntries(fields));
});
