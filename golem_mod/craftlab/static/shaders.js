/** Light and fog are worked out per vertex, because weak and software GPUs pay by the pixel. */

import { FAR_GRASS, HORIZON } from "./scenery.js";

const FOG_START = 40;
export const [FADE_START, FOG_END] = [52, 66];
const [NEAR, FAR] = [0.08, 2000];

const VERTEX = `
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 texel;
layout(location = 2) in vec3 colour;
uniform mat3 axes;
uniform vec2 lens;
uniform vec3 offset;
out vec3 uv;
out vec3 light;
out vec4 haze;

void main() {
  vec3 point = position + offset;
  vec3 seen = point * axes;
  float range = length(point.xz);
  float fog = smoothstep(${FOG_START}., ${FOG_END}., range);
  uv = texel;
#if defined SCENERY
  fog = 0.;
#elif defined HALOS
  // A halo faces the eye, in front of its block. Up close it would only blind, so it fades.
  if (texel.z == 0.) {
    float away = length(seen);
    fog = max(fog, 1. - smoothstep(1.5, 9., away));
    seen *= max(.1, 1. - 1.8 / away);
    seen.xy += texel.xy * 2. * smoothstep(1., 7., away);
  }
#endif
  light = colour * (1. - fog);
  haze.a = 1. - smoothstep(${FADE_START}., ${FOG_END}., range);
  haze.rgb = fog * mix(vec3(${FAR_GRASS}), vec3(${HORIZON}), smoothstep(-1.5, 3., point.y));
  float depth = seen.z * ${(FAR + NEAR) / (FAR - NEAR)} - ${(2 * FAR * NEAR) / (FAR - NEAR)};
  gl_Position = vec4(seen.xy * lens, depth, seen.z);
}`;

const FRAGMENT = `
precision highp float;
uniform mediump sampler2DArray tiles;
uniform mediump sampler2D writing;
in vec3 uv;
in vec3 light;
in vec4 haze;
out vec4 pixel;

void main() {
#if defined SCENERY
  pixel = vec4(light, 1.);
#elif defined HALOS
  float near = max(0., 1. - length(uv.xy));
  // Pure adding would bleach a warm glow against the blue sky, so it covers a little too.
  pixel = vec4(light, .55 * max(light.r, light.b)) * near * near * .85;
#elif defined WRITING
  pixel = texture(writing, uv.xy, -.7);
#else
  vec4 paint = texture(tiles, uv);
#ifdef CUTOUT
  if (paint.a * haze.a < .5) discard;
  paint /= paint.a;
#endif
  pixel = vec4(paint.rgb * light + haze.rgb * paint.a, paint.a);
#ifdef FADING
  pixel *= haze.a;
#endif
#endif
}`;

/** @param {WebGL2RenderingContext} gl @param {string} variant */
export function compile(gl, variant) {
  const program = gl.createProgram();
  /** @type {[number, string][]} */
  const stages = [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ];
  for (const [stage, source] of stages) {
    const shader = gl.createShader(stage);
    if (!shader) continue;
    gl.shaderSource(shader, `#version 300 es\n#define ${variant}\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`The ${variant} shader failed: ${gl.getProgramInfoLog(program)}`);
  }
  const [axes, lens, offset] = ["axes", "lens", "offset"].map((name) =>
    gl.getUniformLocation(program, name),
  );
  return { program, axes, lens, offset };
}
