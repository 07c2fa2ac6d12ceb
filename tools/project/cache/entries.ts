import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { crc32 } from 'node:zlib';

/** A hash of the bundle, put in by the build. Run from source, normark has no build, and so keeps no cache. */
declare const NORMARK_BUILD: string | undefined;
const BUILD = typeof NORMARK_BUILD === 'string' ? NORMARK_BUILD : undefined;

/** Where the processor has no instructions for either, SHA-512 is quicker than SHA-256 by a third. */
export function digest(content: string | Buffer): string {
  return hash('sha512', content, 'base64url').slice(0, 32);
}

/** Outside every project, so that it never shows in `git status` and a pull request cannot plant a verdict. */
function cacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const home = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, '.cache'));
  return BUILD && home && isAbsolute(home) ? join(home, 'normark') : undefined;
}

export function entryPath(key: readonly unknown[]): string | undefined {
  const folder = cacheFolder();
  return folder && join(folder, digest(JSON.stringify(key)));
}

/** The first line of an entry, which ties it to this build and shows whether it is whole. */
export function sealOf(body: Buffer): string {
  return `${BUILD} ${process.version} ${body.length} ${crc32(body)}\n`;
}

/** Undefined for an entry that is absent, damaged or from another build. */
export function readEntryBytes(key: readonly unknown[]): Buffer | undefined {
  const path = entryPath(key);
  try {
    const bytes = path === undefined ? Buffer.alloc(0) : readFileSync(path);
    const body = bytes.subarray(bytes.indexOf('\n') + 1);
    return bytes.toString('utf8', 0, bytes.length - body.length) === sealOf(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

/** JSON that can be read as Latin-1, which is several times quicker than decoding UTF-8. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
