import { CATALOGUE, type Code, isCode } from '../../diagnostics/catalogue.js';
import type { CatalogueEntry } from '../../diagnostics/codes/entry.js';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import type { Example } from '../../diagnostics/examples/example.js';
import { TOOLCHAIN_EXAMPLES } from '../../diagnostics/examples/examples.js';
import { nearest, quote } from '../../diagnostics/wording.js';
import { ENGINES } from '../../engines/registry.js';
import { reportOf } from '../../project/runs/report.js';
import type { CommandOutput } from '../command.js';

const LEVELS: Readonly<Record<CatalogueEntry['level'], string>> = {
  usage: 'It exits with 2.',
  fatal: 'It is always an error: the `severity` setting cannot lower it.',
  error: 'It is an error, unless the `severity` setting lowers it.',
  warning: 'It is a warning, which fails a run only with `--strict` or if the `severity` setting raises it.',
};

export function listCodes(cwd: string): CommandOutput {
  const codes = Object.entries(CATALOGUE).map(([code, { level, meaning }]) => ({ code, level, meaning }));
  const width = Math.max(...codes.map(({ code }) => code.length));
  const lines = codes.map(({ code, meaning }) => `${code.padEnd(width)}  ${meaning}`);
  return { report: reportOf([], { root: cwd }), fields: { codes }, lines };
}

export async function explainCode(typed: string, cwd: string): Promise<CommandOutput> {
  const code = typed.trim().toLowerCase();
  if (!isCode(code)) return { report: reportOf([unknownCode(code)], { root: cwd }) };
  const { level, meaning } = CATALOGUE[code];
  const example = await exampleOf(code);
  return {
    report: reportOf([], { root: cwd }),
    fields: { explanation: { code, level, meaning, ...example } },
    lines: [`${code}: ${meaning}`, LEVELS[level], ...describe(example)],
  };
}

export async function exampleOf(code: Code): Promise<Example> {
  const all = [TOOLCHAIN_EXAMPLES, ...(await Promise.all(ENGINES.map((engine) => engine.loadExamples())))];
  const example = all.find((examples) => code in examples)?.[code];
  if (!example) throw new Error(`${code} has no example: add one beside the others of its kind`);
  return example;
}

function unknownCode(code: string): Finding {
  const meant = nearest(code, Object.keys(CATALOGUE));
  const help = meant ? `did you mean ${quote(meant)}?` : '`normark explain` lists them all.';
  return finding('usage-invalid', wholeFile(''), `no code is named ${quote(code)}`, help);
}

function describe({ remedy, files, commands }: Example): string[] {
  const shown = Object.entries(files).flatMap(([path, text]) =>
    text === '' ? [`  ${path}, empty`, ''] : [`  ${path}`, ...indented(text), ''],
  );
  return [
    '',
    'For example, in a new git repository:',
    '',
    ...shown,
    ...commands.map((command) => `  $ ${command}`),
    '',
    remedy,
  ];
}

function indented(text: string): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line && `    ${line}`);
}
