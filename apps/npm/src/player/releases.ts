// What differs between the releases of three.js, from r150 on.
import { REVISION, type InterleavedBuffer, type WebGLRenderer } from 'three';

export const THREE_RELEASE = parseInt(REVISION, 10);

/** From then on, colours are encoded to sRGB unless a page says otherwise. */
export const ENCODES_BY_DEFAULT = THREE_RELEASE >= 152;

const SRGB_ENCODING = 3001;

/** Whether the page works in linear light, and encodes its picture at the end. */
export function encodesOutput(renderer: WebGLRenderer): boolean {
  if (ENCODES_BY_DEFAULT) return renderer.outputColorSpace !== 'srgb-linear';
  return (renderer as { outputEncoding?: number }).outputEncoding === SRGB_ENCODING;
}

export interface Range {
  start: number;
  count: number;
}

/** Has only this range of the buffer uploaded. */
export function markForUpload(buffer: InterleavedBuffer, range: Range): void {
  buffer.needsUpdate = true;
  if (THREE_RELEASE >= 159) {
    buffer.updateRanges[0] = range;
  } else {
    (buffer as unknown as { updateRange: { count: number } }).updateRange.count = range.count;
  }
}
