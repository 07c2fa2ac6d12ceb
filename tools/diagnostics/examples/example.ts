import type { Code } from '../catalogue.js';

/** The shortest way to meet one code. `explain` prints it, and a test runs it. */
export interface Example {
  /** What to do about it, in a sentence or two. */
  readonly remedy: string;
  /** Text by path, written into a new git repository that has one empty commit. */
  readonly files: Readonly<Record<string, string>>;
  /** Shell lines, run in order. The last is a `normark` command that reports the code; the others must pass. */
  readonly commands: readonly string[];
}

export type Examples = Partial<Record<Code, Example>>;

export function lines(...texts: readonly string[]): string {
  return `${texts.join('\n')}\n`;
}

/** A declared table, from rows whose cells are parted by ` | `. */
export function declared(declaration: string, header: string, ...rows: readonly string[]): string {
  const delimiter = header.split(' | ').fill('---').join(' | ');
  return lines(
    `<!-- normark { ${declaration} } -->`,
    ...[header, delimiter, ...rows].map((row) => `| ${row} |`),
  );
}

/** A project of one document, with an empty configuration unless `files` has one, on which `check` is run. */
export function checked(remedy: string, document: string, files: Example['files'] = {}): Example {
  return {
    remedy,
    files: { 'normark.yaml': '', 'docs/rules.md': document, ...files },
    commands: ['normark check'],
  };
}

export const COLOURS = lines('<!-- normark list: Colour -->', '- red', '- green');
