import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import type { Snapshot } from '../snapshot.js';

/** Beside the configuration, where `git status` shows it, and only while a rename is being written. */
export const JOURNAL_FILE = '.normark-rename.json';

/** Half a rename may compile, to other rules than anyone meant. So no run takes the files as they are. */
export function findUnfinishedRename(snapshot: Snapshot): Finding[] {
  if (snapshot.resolve(JOURNAL_FILE).type !== 'file') return [];
  const message = 'a rename was interrupted, so some files may have the old name and some the new';
  const help = `run the same \`normark rename\` again to finish it; or restore its files, and delete ${JOURNAL_FILE}.`;
  return [finding('rename-unfinished', wholeFile(JOURNAL_FILE), message, help)];
}
