import { cpSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { REPOSITORY } from './scratch.js';

/** Type-checks a program in a scratch folder under the strictest options, runs it, and returns the JSON that it prints. */
export function runTypeScript(folder, program) {
  const strictness = [
    'strict',
    'erasableSyntaxOnly',
    'noUncheckedIndexedAccess',
    'exactOptionalPropertyTypes',
    'noUnusedLocals',
    'skipLibCheck',
    'noEmit',
  ];
  const compilerOptions = {
    ...Object.fromEntries(strictness.map((name) => [name, true])),
    module: 'nodenext',
    target: 'es2022',
    types: ['node'],
  };
  if (!folder.has('node_modules')) folder.link('node_modules', `${REPOSITORY}/node_modules`);
  folder.write('package.json', { type: 'module' });
  folder.write('tsconfig.json', { files: ['program.ts'], compilerOptions });
  folder.write('program.ts', program);
  const checked = folder.exec(process.execPath, ['node_modules/typescript/bin/tsc']);
  assert.is(checked.status, 0, checked.stdout);
  const ran = folder.exec(process.execPath, ['--import', 'tsx', 'program.ts']);
  assert.is(ran.status, 0, ran.stderr);
  return JSON.parse(ran.stdout);
}

/** The built package, with what a program needs to compile against it. */
export function installPackage(folder) {
  for (const name of ['tsx', 'typescript', '@types', 'zod'])
    folder.link(`node_modules/${name}`, `${REPOSITORY}/node_modules/${name}`);
  for (const name of ['dist', 'package.json'])
    cpSync(`${REPOSITORY}/${name}`, folder.at(`node_modules/normark/${name}`), { recursive: true });
}
