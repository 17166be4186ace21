/** The sky, the sun, clouds and far hills. They move with the eye, so nobody ever reaches them. */

import { WHITE } from "./blocks.js";
import { CORNERS, FACES, Quads } from "./quads.js";
import { add, axes, distance, mix, noise, rgb, scale, stretch } from "./vec.js";

/** @import { Vec } from "./vec.js" */

export const HORIZON = rgb(0xcfe8fa);
export const FAR_GRASS = rgb(0x8cc274);
const SKY = rgb(0x74b6f5);
const ZENITH = rgb(0x3b7fe0);
const SUN = axes(146, -39);

/** Nearest first, so that the depth test spares the pixels behind. */
export function scenery() {
  const quads = new Quads();
  addHills(quads);
  addClouds(quads);
  addSun(quads);
  addDome(quads);
  return quads;
}

/** @param {Vec} direction */
const fromSun = (direction) => distance(direction, SUN[2]);

/** @param {Vec} direction */
function skyColour(direction) {
  const height = Math.max(0, direction[1]);
  const low = mix(HORIZON, SKY, Math.min(1, height / 0.3) ** 0.8);
  const sky = mix(low, ZENITH, Math.max(0, (height - 0.25) / 0.75));
  return mix(sky, [1, 0.98, 0.9], 0.75 * Math.exp(-6 * fromSun(direction)));
}

/** @param {Quads} quads */
function addDome(quads) {
  const rings = [-86, -70, -55, -45, -39, -33, -27, -21, -15, -10, -6, -3, 0];
  for (let ring = 1; ring < rings.length; ring++) {
    for (let yaw = 0; yaw < 360; yaw += 7.5) {
      for (const [u, v] of CORNERS) {
        const direction = axes(yaw + 3.75 * u, rings[v > 0 ? ring - 1 : ring])[2];
        quads.vertex(...scale(direction, 1500), 0, 0, WHITE, skyColour(direction));
      }
    }
  }
  // A lid closes it, as some GPUs draw the slivers that would meet at a pole in front of all else.
  quads.quad([0, 1520, 0], [200, 0, 0], [0, 0, 200], WHITE, skyColour([0, 1, 0]));
}

/** @param {Quads} quads */
function addSun(quads) {
  const [right, up, forward] = SUN;
  quads.quad(scale(forward, 1200), scale(right, 44), scale(up, 44), WHITE, rgb(0xfffef4));
  quads.quad(scale(forward, 1300), scale(right, 62), scale(up, 62), WHITE, rgb(0xfff1b8));
}

/** @param {Quads} quads @param {Vec} low @param {Vec} size @param {Vec[]} colours By face. */
function addBox(quads, low, size, colours) {
  FACES.forEach((corners, face) => {
    for (const corner of corners) {
      quads.vertex(...add(low, stretch(corner, size)), 0, 0, WHITE, colours[face]);
    }
  });
}

/** @param {Quads} quads */
function addClouds(quads) {
  const faces = [0xe4eefb, 0xffffff, 0xf6faff, 0xffffff, 0xfbfdff, 0xf0f6fe].map(rgb);
  for (let cloud = 0; cloud < 64; cloud++) {
    const [yaw, far] = [cloud * 137.5, 120 + 820 * (cloud / 64) ** 0.8];
    const middle = add([0, 130 + 30 * noise(cloud), 0], axes(yaw, 0)[2], far);
    const direction = scale(middle, 1 / Math.hypot(...middle));
    if (fromSun(direction) < 0.25) continue;
    const colours = faces.map((face) => mix(face, skyColour(direction), (far / 1100) ** 2));
    for (let puff = 0; puff < 3; puff++) {
      const [x, z, width, depth] = [1, 2, 3, 4].map((part) => noise(cloud, puff, part));
      const low = add(middle, [56 * x - 50, puff * 1.5, 44 * z - 40]);
      addBox(quads, low, [26 + 36 * width, 9, 20 + 26 * depth], colours);
    }
  }
}

/** @param {Quads} quads */
function addHills(quads) {
  const ranges = [
    [400, 15, 0x7fb878],
    [560, 42, 0x8fbcae],
    [760, 92, 0xa9cbe2],
  ];
  for (const [far, tallest, hex] of ranges) {
    const steps = 240;
    for (let step = 0; step < steps; step++) {
      const angle = (2 * Math.PI * step) / steps;
      const waves = Math.sin(5 * angle + far) + 0.6 * Math.sin(11 * angle + 2 * far);
      const rise = 0.5 + 0.24 * waves + 0.1 * Math.sin(29 * angle) + 0.05 * noise(step, far);
      const height = (Math.max(1, Math.round(9 * rise)) / 9) * tallest;
      for (const [u, v] of CORNERS) {
        const [x, , z] = scale(axes(((step + u / 2) * 360) / steps, 0)[2], far);
        const foot = far === ranges[0][0] ? FAR_GRASS : mix(rgb(hex), HORIZON, 0.55);
        const colour = v > 0 ? mix(foot, rgb(hex), Math.min(1, height / tallest + 0.2)) : foot;
        quads.vertex(x, v > 0 ? height : -1, z, 0, 0, WHITE, colour);
      }
    }
  }
}
