#!/usr/bin/env node
import { noAnswers } from '../project/cache/observations.js';
import { recallVerdict, verdictKey } from '../project/cache/verdict.js';
import { openStore } from '../project/stores/open.js';
import { isColoured, print } from './terminal.js';

// This file and its imports are all that an unchanged project loads. Keep them small.
async function main(args: readonly string[], cwd: string): Promise<void> {
  const open = () => openStore(cwd, args.includes('--staged'));
  const answers = noAnswers();
  // If git fails here, the full run meets the same fault and reports it.
  const verdict = await recallVerdict(verdictKey(cwd, args, isColoured()), open, answers).catch(
    () => undefined,
  );
  if (!verdict) return (await import('./program.js')).run(args, answers);
  process.exitCode = verdict.exitCode;
  print(verdict.output);
}

main(process.argv.slice(2), process.cwd());
