#!/usr/bin/env node
import { recallVerdict, verdictKey } from '../project/cache/verdict.js';
import { openStore } from '../project/stores/open.js';
import { isColoured, print } from './terminal.js';

// This file and its imports are all that an unchanged project loads. Keep them small.
async function main(args: readonly string[], cwd: string): Promise<void> {
  const open = () => openStore(cwd, args.includes('--staged'));
  // If git fails here, the full run meets the same fault and reports it.
  const remembered = await recallVerdict(verdictKey(cwd, args, isColoured()), open).catch(() => undefined);
  if (remembered === undefined) await (await import('./program.js')).run(args);
  else print(remembered);
}

main(process.argv.slice(2), process.cwd());
