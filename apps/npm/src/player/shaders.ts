// Draws the records of nebula/buffers.hpp. three.js's own chunks apply the scene's fog, clipping and tone mapping.
import { ShaderChunk } from 'three';

export const SLOT_COUNT = 16;

/** The bits of DrawRecord::style. */
export const STYLE = {
  STRIP: 1 << 4,
  ENDS_STRIP: 1 << 5,
  KEEPS_SIZE: 1 << 6,
  SOFT_EDGE: 1 << 7,
  PLAIN: 1 << 8,
  UNENCODED: 1 << 9,
  WEIGHS_BY_ALPHA: 1 << 10,
  HIDES_NOTHING: 1 << 11,
  FADES_TO_GREY: 1 << 12,
};

const SHARED = /* glsl */ `
#include <common>
flat varying int vStyle;
flat varying float vLeastAlpha;
varying vec2 vCoordinate;
varying vec4 vColour;

bool has(int bits) {
  return (vStyle & bits) != 0;
}`;

export const vertexShader = /* glsl */ `${SHARED}
#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

attribute vec2 corner;
attribute vec4 place, shape, colour;
attribute vec4 nextPlace, nextShape, nextColour;

vec4 cornerOfSprite() {
  vec4 centre = modelViewMatrix * vec4(place.xyz, 1.0);
  vec2 size = shape.xy * vec2(length(modelMatrix[0].xyz), length(modelMatrix[1].xyz));
  if (has(KEEPS_SIZE) && isPerspectiveMatrix(projectionMatrix)) size *= -centre.z;
  vec2 offset = (corner - 0.5) * size;
  float cosine = cos(shape.z), sine = sin(shape.z);
  vCoordinate = vec2(corner.x, 1.0 - corner.y);
  vColour = colour;
  vLeastAlpha = shape.w;
  return centre + vec4(cosine * offset.x - sine * offset.y, sine * offset.x + cosine * offset.y, 0.0, 0.0);
}

// The last record of a strip has both ends in one place, and so no area.
vec4 cornerOfStrip() {
  bool isNext = corner.x > 0.5 && !has(ENDS_STRIP);
  vec4 side = isNext ? nextShape : shape;
  vCoordinate = vec2(side.w, 1.0 - corner.y);
  vColour = isNext ? nextColour : colour;
  vLeastAlpha = 0.0;
  return modelViewMatrix * vec4((isNext ? nextPlace : place).xyz + side.xyz * (2.0 * corner.y - 1.0), 1.0);
}

void main() {
  vStyle = int(place.w);
  vec4 mvPosition = has(STRIP) ? cornerOfStrip() : cornerOfSprite();
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}`;

// A shader cannot index its samplers by a variable, so it halves the range until one is left.
function sampleAmong(first: number, count: number): string {
  if (count === 1) return `return textureGrad(maps[${first}], vCoordinate, across, down);`;
  const half = count / 2;
  return `if (slot < ${first + half}) { ${sampleAmong(first, half)} } else { ${sampleAmong(first + half, half)} }`;
}

const ENCODE_OUTPUT = 'colorspace_fragment' in ShaderChunk ? 'colorspace_fragment' : 'encodings_fragment';

export const fragmentShader = /* glsl */ `${SHARED}
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

uniform sampler2D maps[${SLOT_COUNT}];
uniform int srgbStyles;
uniform float brightest;

vec4 sampleMap(int slot) {
  vec2 across = dFdx(vCoordinate), down = dFdy(vCoordinate);
  ${sampleAmong(0, SLOT_COUNT)}
}

// Half a sine across a strip, in RibbonRenderer's 64 steps.
float softEdge() {
  return round(sin(min(floor(vCoordinate.y * 64.0), 63.0) / 63.0 * PI) * 255.0) / 255.0;
}

// The inverse of three.js's encoding, so that the two together change nothing.
vec3 decoded(vec3 srgb) {
  return mix(pow((srgb + 0.055) / 1.055, vec3(1.0 / 0.41666)), srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

void main() {
  vec4 texel = sampleMap(vStyle & ${SLOT_COUNT - 1});
  if (has(PLAIN)) texel.rgb = min(texel.rgb / max(texel.a, 1e-4), 1.0);
  vec4 diffuseColor = max(texel * vColour, 0.0);
  if (has(SOFT_EDGE)) diffuseColor.a *= softEdge();
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  if (diffuseColor.a < vLeastAlpha) discard;

  gl_FragColor = vec4(has(srgbStyles) ? decoded(diffuseColor.rgb) : diffuseColor.rgb, saturate(diffuseColor.a));
  #include <tonemapping_fragment>
  #include <${ENCODE_OUTPUT}>
  #include <fog_fragment>

  gl_FragColor.rgb = min(gl_FragColor.rgb, brightest);
  if (has(WEIGHS_BY_ALPHA)) gl_FragColor.rgb *= gl_FragColor.a;
  if (has(FADES_TO_GREY)) gl_FragColor.rgb = mix(vec3(0.5), gl_FragColor.rgb, gl_FragColor.a);
  if (has(HIDES_NOTHING)) gl_FragColor.a = 0.0;
}`;
