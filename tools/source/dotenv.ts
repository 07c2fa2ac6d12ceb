import { parse } from 'dotenv';
import { wholeFile } from '../diagnostics/diagnostic.js';
import { unwrap } from './comments.js';
import { type Files, type OpenFile, onceEach } from './language.js';
import type { Entry } from './static.js';

const ASSIGNMENT = /^\s*(#+\s*)?(?:export\s+)?([\w.-]+)\s*[=:]/;

export function opener(files: Files): OpenFile {
  return onceEach(files, (file, text) => {
    const entries = entriesIn(file, text);
    return {
      names: [''],
      find: (name) =>
        name === ''
          ? { code: text, read: () => ({ place: wholeFile(file), shape: 'object', entries }) }
          : undefined,
    };
  });
}

/** The library gives the values. The lines give their places, the comments above them, and what is commented out. */
function entriesIn(file: string, text: string): Entry[] {
  const values = new Map(Object.entries(parse(text)));
  const entries = new Map<string, Entry>();
  let comments: string[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const [, hash, key = ''] = ASSIGNMENT.exec(line) ?? [];
    const isCommentedOut =
      hash !== undefined && !values.has(key) && /^[A-Z][A-Z\d_]*$/.test(key) && line.includes(`${key}=`);
    const value = isCommentedOut
      ? parse(line.replace(/^\s*#+/, ''))[key]
      : hash
        ? undefined
        : values.get(key);
    const place = { file, line: index + 1, column: line.indexOf(key) + 1, length: key.length };
    if (value !== undefined)
      entries.set(key, {
        place,
        comment: unwrap(comments.join('\n')),
        key,
        isDispensable: isCommentedOut,
        value: { place, shape: 'scalar', value },
      });
    comments = value === undefined && /^\s*#/.test(line) ? [...comments, line.replace(/^\s*#+/, '')] : [];
  }
  return [...entries.values()];
}
