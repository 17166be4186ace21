/** Makes text boxes fit for Python: line numbers, indentation, and plain punctuation. */

import { element } from "./live.js";
import { typed } from "./texts.js";

const INDENT = "    ";
const OUT_OF_SIGHT = -9; // A line far enough above the first that its mark does not show.
/** What a tablet or a word processor puts in place of what was typed. @type {[RegExp, string][]} */
const PLAIN = [
  [/[“”„«»]/g, '"'],
  [/[‘’‚]/g, "'"],
  [/[–—−]/g, "-"],
  [/[\u00a0\u202f\u3000]/g, " "],
];
const COMMENT_OR_TEXT = /(#.*|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/;

const editor = element("editor");
/** Tab indents only once the box is in use, so someone who is passing through is not caught. */
let isInUse = false;

/** @param {string} text */
function plain(text) {
  return PLAIN.reduce((soFar, [fancy, simple]) => soFar.replace(fancy, simple), text);
}

/** The code, and between its pieces the comments and texts. @param {string} source */
export function pieces(source) {
  return source.split(COMMENT_OR_TEXT);
}

/** Whether a line's code ends in a colon. @param {string} line */
function opensBlock(line) {
  const code = pieces(line).filter((piece) => !piece.startsWith("#"));
  return code.join("").trimEnd().endsWith(":");
}

/**
 * As if it were typed, so that Undo still works. No other call does that in a text box.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 */
function put(box, text, start = box.selectionStart, end = box.selectionEnd) {
  box.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {HTMLTextAreaElement} box */
function lineBeforeCaret(box) {
  const before = box.value.slice(0, box.selectionStart);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {boolean} isBack
 */
function indent(box, isBack) {
  const { selectionStart, selectionEnd } = box;
  if (!isBack && selectionStart === selectionEnd) return put(box, INDENT);
  const start = selectionStart - lineBeforeCaret(box).length;
  const end = selectionEnd + box.value.slice(selectionEnd).search(/\S|$/m);
  const old = box.value.slice(start, isBack ? end : selectionEnd);
  const lines = isBack ? old.replace(/^ {1,4}/gm, "") : old.replace(/^(?=.)/gm, INDENT);
  if (lines === old) return;
  put(box, lines, start, start + old.length);
  if (selectionStart !== selectionEnd) box.setSelectionRange(start, start + lines.length);
}

/**
 * Number the lines of the box that is on show, and mark one of them.
 * @param {HTMLTextAreaElement} box
 * @param {number} marked From 1, or 0 for none.
 */
export function number(box, marked) {
  const numbers = box.value.split("\n").map((_, place) => `${place + 1}${place + 1 === marked ? "►" : " "}`);
  element("gutter").textContent = numbers.join("\n");
  editor.style.setProperty("--line", String(marked || OUT_OF_SIGHT));
  keepLevel(box);
}

/** Firefox cannot scroll a background with a box's text. @param {HTMLTextAreaElement} box */
function keepLevel(box) {
  element("gutter").scrollTop = box.scrollTop;
  editor.style.setProperty("--scrolled", `${box.scrollTop}px`);
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {number} line
 */
export function reveal(box, line) {
  box.scrollTo(0, line * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2);
}

/**
 * @template {keyof HTMLElementEventMap} Type
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type], box: HTMLTextAreaElement) => void} listener
 */
function on(type, listener) {
  editor.addEventListener(type, (event) => event.target instanceof HTMLTextAreaElement && listener(event, event.target), true);
}

on("scroll", (_, box) => keepLevel(box));
on("click", () => (isInUse = true));
on("blur", () => (isInUse = false));

on("keydown", (event, box) => {
  if (event.key === "Tab" && isInUse) {
    event.preventDefault();
    indent(box, event.shiftKey);
  } else if (!["Tab", "Shift"].includes(event.key)) {
    isInUse = event.key !== "Escape";
  }
});

// A keyboard on a screen may send no key, but it does send this.
on("beforeinput", (event, box) => {
  const line = lineBeforeCaret(box);
  const caret = box.selectionStart;
  const isAfterIndent = caret === box.selectionEnd && /^( {4})+$/.test(line);
  if (event.inputType === "insertLineBreak") {
    const spaces = line.slice(0, line.search(/[^ ]|$/));
    event.preventDefault();
    put(box, "\n" + spaces + (opensBlock(line) ? INDENT : ""));
  } else if (event.inputType === "deleteContentBackward" && isAfterIndent) {
    event.preventDefault();
    put(box, "", caret - INDENT.length, caret);
  } else if (event.inputType === "insertText" && event.data && plain(event.data) !== event.data) {
    event.preventDefault();
    put(box, plain(event.data));
  }
});

// What was pasted is made plain too, except in texts, where it may be a team's own sentence.
on("input", (event, box) => {
  const mended = pieces(box.value).map((piece, place) => (place % 2 ? piece : plain(piece))).join("");
  if (mended === box.value || /** @type {InputEvent} */ (event).isComposing) return;
  const { selectionStart, selectionEnd } = box;
  box.value = mended;
  box.setSelectionRange(selectionStart, selectionEnd);
  typed(box);
});
