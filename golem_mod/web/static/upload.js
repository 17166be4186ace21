/** Sends a table, and asks which columns to use if the server cannot tell. */

import { post } from "./live.js";

/** @type {File | undefined} */
let file;

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} columns
 */
async function upload(form, columns) {
  if (!file) return;
  form.ariaBusy = "true";
  const query = new URLSearchParams({ name: file.name, ...columns });
  const reply = await post(`${form.getAttribute("action")}?${query}`, file);
  form.ariaBusy = "false";
  const picker = /** @type {HTMLElement} */ (form.querySelector("fieldset"));
  if (reply?.status === 409) {
    /** @type {string[]} */
    const names = await reply.json();
    picker.querySelectorAll("select").forEach((select, place) => {
      select.replaceChildren(...names.map((name) => new Option(name, name)));
      select.selectedIndex = place;
    });
    picker.hidden = false;
    picker.querySelector("select")?.focus();
  } else if (reply?.ok || !columns.x) {
    picker.hidden = true;
  }
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form && target.files?.length) {
    file = target.files[0];
    target.value = ""; // or choosing the same file again, once it is mended, would do nothing
    void upload(target.form, {});
  }
});

document.addEventListener("submit", ({ target }) => {
  if (target instanceof HTMLFormElement && target.matches(".upload")) {
    void upload(target, { x: target.x.value, y: target.y.value });
  }
});
