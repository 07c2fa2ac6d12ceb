import { readFileSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { finding, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { readProblem } from './snapshot.js';
import { describeFailure, failureOf } from './stores/store.js';
import { decode, type TextFile } from './text-file.js';

const STANDARD_INPUT = '<stdin>';

/** How diagnostics name a path from the command line. */
export function nameOf(path: string, cwd: string): string {
  if (path === '-') return STANDARD_INPUT;
  return relative(cwd, resolve(cwd, path)).replaceAll(sep, '/') || '.';
}

/** A file that the user named, which may be a pipe, and may lie outside any project. */
export function readNamedFile(path: string, cwd: string, limit: number): Result<TextFile> {
  const [file, absolute] = [nameOf(path, cwd), resolve(cwd, path)];
  try {
    return statSync(absolute).size > limit
      ? tooLarge(file, limit)
      : decodeUpTo(file, readFileSync(absolute), limit);
  } catch (error) {
    const message = `${file} cannot be read: ${describeFailure(failureOf(error))}`;
    return { findings: [finding('file-unreadable', wholeFile(file), message, 'check the path.')] };
  }
}

/** As `readNamedFile`, but `-` is standard input. */
export async function readNamedInput(path: string, cwd: string, limit: number): Promise<Result<TextFile>> {
  if (path !== '-') return readNamedFile(path, cwd, limit);
  return decodeUpTo(STANDARD_INPUT, await buffer(process.stdin), limit);
}

function decodeUpTo(file: string, bytes: Buffer, limit: number): Result<TextFile> {
  return bytes.length > limit ? tooLarge(file, limit) : decode(file, bytes);
}

function tooLarge(file: string, limit: number): Result<TextFile> {
  return { findings: [readProblem(file, { failure: 'EFBIG' }, limit)] };
}
