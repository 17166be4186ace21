/** Minecraft's § codes for colour and bold. */

/** @typedef {{text: string, colour: string, bold: boolean}} Run */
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

/** @param {string} line @param {Palette} palette */
export function runsOf(line, palette) {
  /** @type {Run[]} */
  const runs = [];
  let [colour, bold] = [palette.plain, false];
  for (const [, code = "", text] of line.matchAll(/(?:§(.?))?([^§]*)/gsu)) {
    const coded = palette.colours[parseInt(code, 16)];
    if (coded || code.toLowerCase() === "r") [colour, bold] = [coded ?? palette.plain, false];
    bold ||= code.toLowerCase() === "l";
    if (text) runs.push({ text, colour, bold });
  }
  return runs;
}

/** @param {string} line */
export const plain = (line) => line.replace(/§.?/gsu, "").trim();

/**
 * A line as a paragraph. Its words are never read as HTML.
 * @param {string} line
 * @param {Palette} palette
 */
export function paragraph(line, palette) {
  const element = document.createElement("p");
  for (const { text, colour, bold } of runsOf(line, palette)) {
    const span = element.appendChild(document.createElement(bold ? "b" : "span"));
    span.textContent = text;
    span.style.color = colour;
  }
  return element;
}
