/** The Code tab. It is loaded when it is first opened. */

import { number, reveal } from "./editor.js";
import { element, onUpdate } from "./live.js";
import { warmUp } from "./python.js";
import { Run } from "./running.js";
import { typed } from "./texts.js";
import { say } from "./words.js";

const FILE = "my_golem.py";
const DIRECTION_MARKS = /[\u2066-\u2069]/g;
const OUTPUT_KEPT = 10_000; // letters

const tab = element("coding");
const styles = document.createElement("link");
/** @type {Run | undefined} */
let run;
let openLesson = "";
let openId = "";
let badLine = 0;
let printed = "";
let isPrinting = false;

/** @param {string} id */
const button = (id) => /** @type {HTMLButtonElement} */ (element(id));

/** The program that is open, once the game has sent this lesson's. */
function opened() {
  const lesson = document.querySelector("[data-lesson]")?.getAttribute("data-lesson") ?? "";
  const name = tab.querySelector("[name=program]:checked")?.getAttribute("value") ?? "";
  const [box, kept] = ["code", "kept"].map((slot) => /** @type {HTMLTextAreaElement} */ (element(`${slot}-${lesson}-${name}`)));
  return box && { lesson, name, box, kept, original: box.dataset.original ?? "" };
}

/** The line that a challenge wants mended, while it is still as it was given. @param {HTMLTextAreaElement} box */
function givenLine(box) {
  const given = box.dataset.original?.split("\n").find((line) => box.dataset.given && line.includes(box.dataset.given));
  return given ? box.value.split("\n").indexOf(given) + 1 : 0;
}

function refresh() {
  const now = opened();
  if (openLesson !== now?.lesson) {
    openLesson = now?.lesson;
    const wasRunning = Boolean(run);
    clear();
    if (wasRunning) tell({ words: say("code.stopped.other-lesson") });
  }
  button("run").disabled = !now;
  if (!now) return;
  const { box, kept, original } = now;
  tab.dataset.place = String([...tab.querySelectorAll("textarea[data-program]")].indexOf(box));
  if (box.id !== openId && box.clientHeight) {
    [openId, badLine] = [box.id, 0];
    reveal(box, givenLine(box));
  }
  number(box, badLine || givenLine(box));
  element("editor").classList.toggle("fault", badLine > 0);
  button("original").disabled = box.value === original;
  button("bring-back").hidden = !kept.value || kept.value === box.value;
}

/** However fast a program prints, the page is changed once a frame. @param {string} text */
function print(text) {
  printed += text;
  if (isPrinting) return;
  isPrinting = true;
  requestAnimationFrame(() => {
    isPrinting = false;
    element("output").textContent = printed = printed.slice(-OUTPUT_KEPT);
    element("output").scrollTop = element("output").scrollHeight;
  });
}

/** @param {import("./running.js").Ending} ending */
function tell({ words, mood, line = 0, python = "" }) {
  element("result").className = mood ?? "";
  element("ending").textContent = line ? say("code.error.at-line", { line, what: words }) : words;
  element("python-says").textContent = python;
  badLine = line;
  refresh();
  if (line && opened()) reveal(opened().box, line);
  if (words) element("result").scrollIntoView({ block: "nearest" });
}

function clear() {
  run?.stop("by-you");
  element("progress").textContent = element("output").textContent = printed = "";
  tell({ words: "" });
}

function start() {
  if (!opened()) return;
  clear();
  const { lesson, name, box } = opened();
  /** @param {string} text */
  const progress = (text) => void (element("progress").textContent = text);
  /** @param {import("./running.js").Ending} ending */
  const end = (ending) => {
    if (!Number.isFinite(run?.shownAt)) progress("");
    run = undefined;
    if (document.activeElement === button("stop")) button("run").focus();
    button("stop").disabled = true;
    tell(ending);
  };
  progress(say("code.starting"));
  button("stop").disabled = false;
  run = new Run({ lesson, name, source: box.value, loss: element("loss-source").textContent ?? "" }, { print, progress, end });
}

/** What the editor held is kept in its place, unless that was only the original. @param {string} text */
function swapIn(text) {
  const { box, kept, original } = opened();
  kept.value = box.value === original ? "" : box.value;
  box.value = text;
  typed(kept);
  typed(box);
  clear();
}

function download() {
  const { lesson, box } = opened();
  const { address } = tab.dataset;
  const notes = [say("code.at-home", { lesson, file: FILE }), ...(address ? [say("code.in-class", { address })] : [])];
  const file = new Blob([...notes.map((note) => `# ${note.replace(DIRECTION_MARKS, "")}\n`), box.value], { type: "text/x-python" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: FILE });
  link.click();
}

button("run").addEventListener("click", start);
button("stop").addEventListener("click", () => run?.stop("by-you"));
button("download").addEventListener("click", download);
button("bring-back").addEventListener("click", () => swapIn(opened().kept.value));
button("original").addEventListener("click", () => {
  swapIn(opened().original);
  tell({ words: say("code.went-back") });
});
element("tasks").addEventListener("change", clear);
element("editor").addEventListener("input", () => {
  badLine = 0;
  refresh();
});
element("editor").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  start();
});
onUpdate(refresh);

void warmUp();
Object.assign(styles, { rel: "stylesheet", href: "/static/code.css" });
styles.onload = () => {
  tab.hidden = false;
  refresh();
};
document.head.append(styles);
