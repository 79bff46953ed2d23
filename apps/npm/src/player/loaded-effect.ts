// One reading of an effect, with its textures and sounds decoded. A save makes another.
import type { DiagnosticCode } from '../../../../libnebula/contracts/generated/contracts.js';
import { failure, NebulaError } from '../diagnostics.js';
import { readEffect, type EffectSource, type Reading, type ReadOptions } from './source.js';
import type { PlayerContext } from './context.js';
import { TextureMaker } from './textures.js';

export interface LoadedEffect extends Pick<Reading, 'address' | 'emitters' | 'diagnostics'> {
  sounds: AudioBuffer[];
  free(): void;
}

function undecodable(code: DiagnosticCode, noun: string, pointer = ''): NebulaError {
  const message = `the browser cannot decode the ${noun} at ${pointer}`;
  const fix = 'export it again. If it was fetched, check that the server did not send a page in its place';
  return new NebulaError([{ code, severity: 'error', message, fix, pointer, line: 0, column: 0 }]);
}

function acquireTextures({ textures }: PlayerContext, reading: Reading): Promise<void>[] {
  const maker = new TextureMaker();
  return reading.textures.map(source => {
    const file = source.asset ?? source.name;
    return textures.acquire(source, () => maker.make(source, reading.files.get(file)!)).catch(() => {
      if (!('createImageBitmap' in globalThis)) throw failure('usage', 'the player needs a browser to decode textures');
      throw undecodable('image-damaged', 'image', reading.pointers[file]);
    });
  });
}

function decodeSounds({ speaker }: PlayerContext, reading: Reading): Promise<AudioBuffer>[] {
  if (!speaker.isOn) return [];
  return reading.sounds.map(file => speaker.decode(reading.files.get(file)!).catch(() => {
    throw undecodable('sound-damaged', 'sound', reading.pointers[file]);
  }));
}

export async function loadEffect(context: PlayerContext, source: EffectSource, options: ReadOptions): Promise<LoadedEffect> {
  const reading = await readEffect(context.core, source, options);
  const { address, emitters, diagnostics, textures } = reading;
  const free = () => {
    for (const texture of textures) context.textures.release(texture);
    context.core.wasm.freeEffect(address);
  };

  // Nothing may be freed while another part is still being decoded.
  const decodings = decodeSounds(context, reading);
  const results = await Promise.allSettled([...acquireTextures(context, reading), ...decodings]);
  const failed = results.find(result => result.status === 'rejected');
  if (failed) {
    free();
    throw failed.reason as Error;
  }
  const sounds = await Promise.all(decodings);
  for (const sound of sounds) context.core.wasm.addSoundLength(address, sound.duration);
  return { address, emitters, diagnostics, sounds, free };
}
