/** The text of signs and chat: Minecraft's § codes for colour and bold, and its direction. */

/** @typedef {{text: string, colour: string, bold: boolean}} Run */
/** @typedef {"ltr" | "rtl"} Direction */
/** @typedef {{colours: string[], plain: string}} Palette */

/** For chat, on a dark ground. @type {Palette} */
export const LIGHTS = {
  colours: "#aaa #89f #4c4 #3cc #f66 #d7d #fb3 #ccc #aaa #9af #7f7 #7ff #f88 #f9f #ff7 #fff".split(
    " ",
  ),
  plain: "#fff",
};

/**
 * For signs. Minecraft's bright colours cannot be read on pale wood, so these keep only the hue.
 * @type {Palette}
 */
export const INKS = {
  colours: "#110 #12a #061 #067 #a00 #808 #940 #554 #443 #24c #170 #068 #c11 #a19 #850 #443".split(
    " ",
  ),
  plain: "#1d1408",
};

const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;
// A page's sums come marked by words/direction.py. Signs and chat come unmarked from any program,
// and that rule looks behind, which Safari 15.4 cannot. A test holds the two to the same results.
const LETTERS = String.raw`[\p{Script=Latin}0-9]+`;
const WORD = `[-−+]?${LETTERS}(?:[.,:/']+${LETTERS})*%?`;
const INSIDE = String.raw`[^()\p{Script=Arabic}\p{Script=Hebrew}]`;
const BRACKETS = String.raw`\((?:${INSIDE}|\(${INSIDE}*\))*\)`;
const TERM = `(?:${WORD}|${BRACKETS})+`;
const SUM = new RegExp(`${TERM}(?:(?: ?[-−+×÷*/^=≈<>→] ?| )${TERM})*`, "gu");
// Invisible letters of each direction. WebKit's canvas ignores Unicode's newer isolates.
const [LEFT_MARK, RIGHT_MARK] = ["\u200e", "\u200f"];

/** @param {string} text @returns {Direction} */
export const directionOf = (text) => (RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr");

/**
 * Text as it is to be shown. The Pi API cannot carry a comma, so programs send U+201A for one.
 * Among Arabic words a number would lose its sign to the far side, so it goes between marks.
 * @param {string} text @param {Direction} direction
 */
function readable(text, direction) {
  const withCommas = text.replaceAll("\u201a", ",");
  if (direction === "ltr") return withCommas;
  return withCommas.replace(SUM, (part) => LEFT_MARK + part + LEFT_MARK + RIGHT_MARK);
}

/** @param {string} line @param {Palette} palette @param {Direction} direction */
export function runsOf(line, palette, direction) {
  /** @type {Run[]} */
  const runs = [];
  let [colour, bold] = [palette.plain, false];
  for (const [, code = "", text] of line.matchAll(/(?:§(.?))?([^§]*)/gsu)) {
    const coded = palette.colours[parseInt(code, 16)];
    if (coded || code.toLowerCase() === "r") [colour, bold] = [coded ?? palette.plain, false];
    bold ||= code.toLowerCase() === "l";
    if (text) runs.push({ text: readable(text, direction), colour, bold });
  }
  return runs;
}

/** @param {string} line */
const plain = (line) => line.replace(/§.?/gsu, "").trim();

/** Lines without the blank ones at either end. @param {string[]} lines */
export function written(lines) {
  const filled = lines.map((line) => plain(line) !== "");
  return lines.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1);
}

/** A sign's lines as one, without their codes. @param {string[]} lines */
export function oneLine(lines) {
  const text = lines.map(plain).filter(Boolean).join(" ");
  return readable(text, directionOf(text));
}

/**
 * A line as a paragraph. Its words are never read as HTML.
 * @param {string} line @param {Palette} palette @param {Direction} direction
 */
export function paragraph(line, palette, direction) {
  const element = document.createElement("p");
  element.dir = direction;
  for (const { text, colour, bold } of runsOf(line, palette, direction)) {
    const span = element.appendChild(document.createElement(bold ? "b" : "span"));
    span.textContent = text;
    span.style.color = colour;
  }
  return element;
}
