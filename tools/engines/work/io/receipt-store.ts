import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { finding, wholeFile } from '../../../diagnostics/diagnostic.js';
import { FILE_BYTES } from '../../../diagnostics/limits.js';
import { jsonText } from '../../../emit/output.js';
import { nameOf, readNamedFile } from '../../../project/named-file.js';
import { Refusal } from '../../../project/refusal.js';
import { describeFailure, failureOf } from '../../../project/stores/store.js';
import type { StoredReceipt } from '../core/receipts/gather.js';
import { fileNameOf, type Receipt } from '../core/receipts/receipt.js';

export interface StoredReceipts {
  readonly receipts: readonly StoredReceipt[];
  /** The number of the first slot that was free when they were read. */
  readonly next: number;
}

const SLOT = /^\d{6,9}$/;

/**
 * Each receipt lies in a numbered folder, its slot. A writer prepares its folder aside and renames it to the first
 * free number, which the system refuses if another writer was first. So a receipt is stored only if its writer has
 * seen all earlier ones, and there is no lock for a killed process to leave behind. Slots from two clones merge
 * in git, since their files have different names.
 */
export class ReceiptStore {
  readonly folder: string;
  readonly #cwd: string;

  constructor(folder: string, cwd: string) {
    [this.folder, this.#cwd] = [folder, cwd];
  }

  read(): StoredReceipts {
    const names = this.#stableListing();
    const slots = names.filter((name) => SLOT.test(name));
    const paths = [...names, ...slots.flatMap((slot) => this.#list(slot).map((name) => join(slot, name)))];
    return {
      receipts: paths.filter((path) => /\.json$/i.test(path)).map((path) => this.#readFile(path)),
      next: slots.reduce((last, slot) => Math.max(last, Number(slot)), 0) + 1,
    };
  }

  /** The paths of the files, which share one slot. Nothing if it was taken, and the act must be judged again. */
  append({ next }: StoredReceipts, receipts: readonly Receipt[]): string[] | undefined {
    const [draft, slot] = [
      join(this.folder, `.draft-${randomUUID()}`),
      join(this.folder, String(next).padStart(6, '0')),
    ];
    try {
      mkdirSync(draft, { recursive: true });
      for (const receipt of receipts) writeDurably(join(draft, fileNameOf(receipt)), jsonText(receipt));
      if (!takeSlot(draft, slot)) return undefined;
      return receipts.map((receipt) => nameOf(join(slot, fileNameOf(receipt)), this.#cwd));
    } catch (error) {
      const message = `the receipt cannot be stored: ${describeFailure(failureOf(error))}`;
      throw new Refusal([
        finding(
          'write-failed',
          wholeFile(nameOf(this.folder, this.#cwd)),
          message,
          'nothing was changed; mend it and try again.',
        ),
      ]);
    }
  }

  /** A listing made during other writes may show a slot and miss the one before it. */
  #stableListing(): string[] {
    for (let earlier = this.#list('.'); ; ) {
      const later = this.#list('.');
      if (later.length === earlier.length) return later;
      earlier = later;
    }
  }

  #list(path: string): string[] {
    const folder = join(this.folder, path);
    try {
      return readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort();
    } catch (error) {
      const failure = failureOf(error);
      if (failure.failure === 'ENOENT') return [];
      const message = `the receipts cannot be listed: ${describeFailure(failure)}`;
      throw new Refusal([
        finding(
          'file-unreadable',
          wholeFile(nameOf(folder, this.#cwd)),
          message,
          'without them, nobody can tell what is claimed.',
        ),
      ]);
    }
  }

  /** A file that cannot be read is a damaged receipt, which puts only its own item in doubt. */
  #readFile(path: string): StoredReceipt {
    const absolute = join(this.folder, path);
    const read = readNamedFile(absolute, this.#cwd, FILE_BYTES);
    return { file: nameOf(absolute, this.#cwd), text: 'value' in read ? read.value.text : '' };
  }
}

function writeDurably(file: string, text: string): void {
  const descriptor = openSync(file, 'wx');
  try {
    writeFileSync(descriptor, text);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function takeSlot(draft: string, slot: string): boolean {
  try {
    renameSync(draft, slot);
    return true;
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (existsSync(slot)) return false;
    throw error;
  }
}
