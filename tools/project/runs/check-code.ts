import {
  compareWithEnvironment,
  compareWithSource,
  findMatched,
  type Matched,
} from '../../checks/code-drift.js';
import type { Counterpart } from '../../compile/matches.js';
import { NO_MEMORY, once } from '../../data/memory.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import type { Planned } from '../../emit/output.js';
import { type Environment, mayReadVariables, readEnvironment } from '../../source/environment.js';
import { addressOf } from '../../source/exports.js';
import { languageOf } from '../../source/languages.js';
import { expandGlobs } from '../glob.js';
import type { Project } from '../load.js';
import { openCode, type SourceFiles, sourceFiles } from '../source-files.js';

/** Compares each definition that has `matches` with its code. No parser is loaded for what is remembered. */
export async function checkCode(project: Project, planned: Planned): Promise<Finding[]> {
  const { model, memory } = project;
  const files = sourceFiles(project.snapshot, planned);
  const byFile = new Map<string, string[]>();
  const findings: (readonly Finding[])[] = [];
  for (const { name, counterpart } of model.summaries) {
    const file = counterpart && addressOf(counterpart).file;
    if (file) byFile.set(file, [...(byFile.get(file) ?? []), name]);
    else if (file === '')
      for (const matched of findMatched(model, [name]))
        findings.push(await checkEnvironment(matched, project, files));
  }
  const reader = once(() => openCode(files, [...byFile.keys()]));
  for (const [file, names] of byFile) {
    const compare = async (): Promise<Finding[]> => {
      const opened = await reader();
      return findMatched(model, names).flatMap((matched) => compareWithSource(matched, opened));
    };
    findings.push(await memory.asyncStep(['matches', file], compare, names.join()));
  }
  return findings.flat();
}

async function checkEnvironment(
  matched: Matched,
  project: Project,
  files: SourceFiles,
): Promise<readonly Finding[]> {
  const { paths, findings } = findPrograms(matched.matches, project, files, project.snapshot.memory);
  const reader = once(() => openCode(files, paths));
  const parts: Environment[] = [{ members: [], findings }];
  for (const path of paths)
    parts.push(
      await project.snapshot.memory.asyncStep(['variables', path], async () =>
        readEnvironment(path, await reader()),
      ),
    );
  return compareWithEnvironment(matched, {
    members: parts.flatMap(({ members }) => members),
    findings: parts.flatMap((part) => part.findings),
  });
}

/**
 * The files of an `env` option that may read a variable. Only `check` gives a `memory`, since other callers do not
 * read a generated module as it is about to be written.
 */
export function findPrograms(
  { env: patterns, locate }: Counterpart,
  { snapshot }: Project,
  files: SourceFiles,
  memory = NO_MEMORY,
): { paths: string[]; findings: Finding[] } {
  if (!patterns) return { paths: [], findings: [] };
  const { matches, findings } = expandGlobs(
    snapshot,
    { patterns, placeOf: (index) => locate(['env', index]) },
    (path) => snapshot.isIgnored(path),
  );
  const programs = matches.map(({ path }) => path).filter((path) => languageOf(path)?.isProgram);
  if (programs.length === 0 && findings.length === 0) {
    const help =
      'variables are found in TypeScript, JavaScript, Python, Go and Rust. For a `.env` file, use `source`.';
    findings.push(
      finding(
        'source-unreadable',
        locate(['env']),
        'none of these files is a program that normark reads',
        help,
      ),
    );
  }
  files.preload(programs);
  const paths = programs.filter((path) =>
    memory.step(['mentions variables', path], () => {
      const text = files.read(path);
      return text !== undefined && ('findings' in text || mayReadVariables(text.value));
    }),
  );
  return { paths, findings };
}
