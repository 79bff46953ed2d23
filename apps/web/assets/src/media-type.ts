import type { EXTENSIONS } from '../../../../libnebula/contracts/generated/contracts.js';

export type MediaType = keyof typeof EXTENSIONS;

// These match the bytes read as Latin-1.
/* eslint-disable no-control-regex */
const SIGNATURES: Record<MediaType, RegExp> = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF....WEBP/s,
  'image/avif': /^....ftypavi/s,
  'image/bmp': /^BM....\0\0\0\0/s,
  'image/x-icon': /^\0\0\x01\0/,
  'image/svg+xml': /^(\xef\xbb\xbf)?(\s|<!--((?!-->).)*-->|(<(?!!--)[?!]|\])[^[>]*[[>])*<svg/s,
  'audio/wav': /^RIFF....WAVE/s,
  'audio/ogg': /^OggS/,
  'audio/flac': /^fLaC/,
  'audio/mpeg': /^(ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/,
};

/** The media type that the bytes tell, if they tell one. */
export function mediaTypeOf(bytes: Uint8Array): MediaType | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 8192));
  return (Object.keys(SIGNATURES) as MediaType[]).find(type => SIGNATURES[type].test(start));
}
