// The C++ knows only POSIX paths, so on Windows a drive is a folder to it, and a share's drive is "UNC:".
// libhost/node/spellings.cpp does the same for the paths that users type and read.

export const isWindows = process.platform === 'win32';

// Joining a folder and "D:/x" gives "/C:/folder/D:/x", so the last drive is the one that counts.
const LAST_DRIVE = /^(?:.*\/)?([A-Za-z]|UNC):(?:\/+|$)/s;

function toWindows(path: string): string {
  return path.replace(LAST_DRIVE, (_, drive: string) => (drive === 'UNC' ? '//' : `${drive}:/`));
}

function fromWindows(path: string): string {
  return path.replaceAll('\\', '/').replace(/^\/\//, '/UNC:/').replace(/^[A-Za-z]:/, drive => `/${drive.toUpperCase()}`);
}

// A name on Linux need not be UTF-8, so it stays bytes. On Windows, Node.js lifts the limit on length only for text.
export function toSystemPath(bytes: Uint8Array): Buffer | string {
  const path = Buffer.from(bytes);
  return isWindows ? toWindows(path.toString()) : path;
}

export function fromSystemPath(path: Buffer | string): Buffer {
  return Buffer.from(isWindows ? fromWindows(path.toString()) : path);
}
