// The records of a zip archive (APPNOTE 6.3). fflate's own reader hides the duplicates, links, flags and CRCs that we check.
import { failDamaged } from './messages.js';

export interface ZipEntry {
  name: string;
  isEncrypted: boolean;
  isLink: boolean;
  method: number;
  crc: number;
  size: number;
  storedSize: number;
  offset: number;
}

const SIGNATURE = { local: 0x04034b50, entry: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator64: 0x07064b50 };
const END_SIZE = 22;
const IN_ZIP64 = 0xffffffff;

/** Little-endian fields from `start` on. Reading outside the bytes is damage. */
class Fields {
  constructor(private readonly bytes: Uint8Array, private readonly start = 0) {}

  slice(at: number, length: number): Uint8Array {
    const from = this.start + at;
    if (from < 0 || from + length > this.bytes.length) failDamaged('a zip record is cut off');
    return this.bytes.subarray(from, from + length);
  }

  number(at: number, length: 2 | 4 | 8): number {
    return this.slice(at, length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }
}

function recordAt(bytes: Uint8Array, start: number, signature: number): Fields {
  const record = new Fields(bytes, start);
  return record.number(0, 4) === signature ? record : failDamaged('a zip record is not where it should be');
}

function findDirectory(bytes: Uint8Array): { count: number; size: number; offset: number } {
  const last = bytes.length - END_SIZE;
  for (let at = last; at >= Math.max(0, last - 0xffff); at--) {
    const end = new Fields(bytes, at);
    if (end.number(0, 4) !== SIGNATURE.end || at + end.number(20, 2) > last) continue;
    if (at >= 20 && end.number(-20, 4) === SIGNATURE.locator64) {
      const end64 = recordAt(bytes, end.number(-12, 8), SIGNATURE.end64);
      return { count: end64.number(32, 8), size: end64.number(40, 8), offset: end64.number(48, 8) };
    }
    if (end.number(4, 4) !== 0 || end.number(8, 2) !== end.number(10, 2)) failDamaged('it is one part of a split archive');
    return { count: end.number(10, 2), size: end.number(12, 4), offset: end.number(16, 4) };
  }
  failDamaged('it is cut off, or its zip directory is missing');
}

function widenToZip64(entry: ZipEntry, extra: Uint8Array): void {
  const fields = new Fields(extra);
  for (let at = 0; at + 4 <= extra.length; at += 4 + fields.number(at + 2, 2)) {
    if (fields.number(at, 2) !== 1) continue;
    const wide = new Fields(fields.slice(at + 4, fields.number(at + 2, 2)));
    const keys = (['size', 'storedSize', 'offset'] as const).filter(key => entry[key] === IN_ZIP64);
    keys.forEach((key, index) => (entry[key] = wide.number(index * 8, 8)));
  }
}

export function listEntries(bytes: Uint8Array): ZipEntry[] {
  const { count, size, offset } = findDirectory(bytes);
  const directory = new Fields(bytes).slice(offset, size);
  const entries: ZipEntry[] = [];
  for (let at = 0; at < directory.length;) {
    const record = recordAt(directory, at, SIGNATURE.entry);
    const [nameLength, extraLength] = [record.number(28, 2), record.number(30, 2)];
    const entry = {
      name: new TextDecoder().decode(record.slice(46, nameLength)),
      isEncrypted: (record.number(8, 2) & 1) !== 0,
      isLink: (record.number(40, 2) & 0o170000) === 0o120000,
      method: record.number(10, 2),
      crc: record.number(16, 4),
      storedSize: record.number(20, 4),
      size: record.number(24, 4),
      offset: record.number(42, 4),
    };
    widenToZip64(entry, record.slice(46 + nameLength, extraLength));
    entries.push(entry);
    at += 46 + nameLength + extraLength + record.number(32, 2);
    if (at > directory.length) failDamaged('a zip record is cut off');
  }
  return entries.length === count ? entries : failDamaged('its zip directory has the wrong number of entries');
}

/** An entry's bytes as they lie in the archive. */
export function storedBytes(bytes: Uint8Array, entry: ZipEntry): Uint8Array {
  const header = new Fields(bytes, entry.offset);
  return header.slice(30 + header.number(26, 2) + header.number(28, 2), entry.storedSize);
}
