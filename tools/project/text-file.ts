import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { finding, type Result, wholeFile } from '../diagnostics/diagnostic.js';

export interface TextFile {
  /** With line feeds only, and no byte order mark. */
  readonly text: string;
  /** As it is stored. */
  readonly stored: string;
  readonly encoding: string;
}

export function decode(file: string, bytes: Buffer): Result<TextFile> {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  const invalid = (reason: string): Result<TextFile> => ({
    findings: [finding('encoding-invalid', wholeFile(file), `${file} ${reason}`, 'save it as UTF-8.')],
  });
  try {
    const stored = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
    if (stored.includes('\0'))
      return invalid('is not UTF-8 text: it holds zero bytes, as UTF-16 and binary files do');
    const text = stored.startsWith('\ufeff') ? stored.slice(1) : stored;
    return { value: { stored, encoding, text: text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text } };
  } catch {
    return invalid(`is not valid ${encoding.toUpperCase()}`);
  }
}

export function encode(stored: string, encoding: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(stored);
  const bytes = Buffer.from(stored, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
