#!/usr/bin/env node
import { recallVerdict, verdictKey } from '../project/cache/verdict.js';
import { isColoured, print } from './terminal.js';

// This file and its imports are all that an unchanged project loads. Keep them small.
const args = process.argv.slice(2);
const remembered =
  args[0] === 'check' ? recallVerdict(verdictKey(process.cwd(), args, isColoured())) : undefined;

if (remembered === undefined) import('./program.js').then(({ run }) => run(args));
else print(remembered);
