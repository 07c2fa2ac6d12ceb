import { FILE_BYTES } from '../../diagnostics/limits.js';
import type { Repository } from './git.js';
import { type Failure, MISSING } from './store.js';

/** Sizes come first, so that a file over its limit is refused without being loaded. */
export function blobReader(repository: Repository): {
  preload(objects: readonly string[], limit?: number): void;
  read(object: string, limit: number): Buffer | Failure;
} {
  const sizes = new Map<string, number>();
  const contents = new Map<string, Buffer>();
  const ask = (flag: string, objects: readonly string[]): Buffer =>
    objects.length > 0
      ? repository.run(['cat-file', flag, '--buffer'], `${objects.join('\n')}\n`)
      : Buffer.alloc(0);
  const preload = (objects: readonly string[], limit = FILE_BYTES): void => {
    const wanted = [...new Set(objects)].filter((object) => !contents.has(object));
    for (const line of ask(
      '--batch-check',
      wanted.filter((object) => !sizes.has(object)),
    )
      .toString()
      .split('\n')) {
      const [object = '', type, size] = line.split(' ');
      if (type === 'blob') sizes.set(object, Number(size));
    }
    const small = wanted.filter((object) => (sizes.get(object) ?? Number.POSITIVE_INFINITY) <= limit);
    const output = ask('--batch', small);
    let offset = 0;
    for (const object of small) {
      const start = output.indexOf('\n', offset) + 1;
      offset = start + (sizes.get(object) ?? 0) + 1;
      contents.set(object, output.subarray(start, offset - 1));
    }
  };
  return {
    preload,
    read(object, limit) {
      preload([object], limit);
      return (sizes.get(object) ?? 0) > limit ? { failure: 'EFBIG' } : (contents.get(object) ?? MISSING);
    },
  };
}
