#!/usr/bin/env node
import { type Answers, noAnswers } from '../project/cache/observations.js';
import { recallVerdict, verdictKey } from '../project/cache/verdict.js';
import { openStore } from '../project/stores/open.js';
import { isColoured, print } from './terminal.js';

// This file and its imports are all that an unchanged project loads. Keep them small.
async function main(args: readonly string[]): Promise<void> {
  const answers = noAnswers();
  // If git fails here or the working directory is gone, the full run meets the same fault and reports it.
  const verdict = await recall(args, answers).catch(() => undefined);
  if (!verdict) return (await import('./program.js')).run(args, answers);
  process.exitCode = verdict.exitCode;
  print(verdict.output);
}

async function recall(args: readonly string[], answers: Answers): ReturnType<typeof recallVerdict> {
  const cwd = process.cwd();
  const open = () => openStore(cwd, args.includes('--staged'));
  return recallVerdict(verdictKey(cwd, args, isColoured()), open, answers);
}

main(process.argv.slice(2));
