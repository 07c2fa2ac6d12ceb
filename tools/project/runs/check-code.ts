import { findCodeDrift, findMatched } from '../../checks/code-drift.js';
import type { Counterpart } from '../../compile/matches.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import type { Output } from '../../emit/output.js';
import { type Environment, mayReadVariables, readEnvironment } from '../../source/environment.js';
import { languageOf } from '../../source/languages.js';
import { expandGlobs } from '../glob.js';
import type { Project } from '../load.js';
import { openCode, type SourceFiles, sourceFiles } from '../source-files.js';

/** Compares each definition that has `matches` with its code. */
export async function checkCode(project: Project, outputs: readonly Output[]): Promise<Finding[]> {
  const matched = findMatched(project.model);
  const files = sourceFiles(project.snapshot, outputs);
  const programs = new Map(matched.map(({ matches }) => [matches, findPrograms(matches, project, files)]));
  const named = [...programs].flatMap(([{ source }, { paths }]) => source ?? paths);
  const reader = await openCode(files, named);
  const environmentOf = (matches: Counterpart): Environment => {
    const { paths = [], findings = [] } = programs.get(matches) ?? {};
    const environment = readEnvironment(paths, reader);
    return { ...environment, findings: [...findings, ...environment.findings] };
  };
  return matched.flatMap((one) => findCodeDrift(one, { reader, environmentOf }));
}

/** The files of an `env` option that may read a variable. */
function findPrograms(
  { env: patterns, locate }: Counterpart,
  { snapshot }: Project,
  files: SourceFiles,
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
  const paths = programs.filter((path) => {
    const text = files.read(path);
    return text && ('findings' in text || mayReadVariables(text.value));
  });
  return { paths, findings };
}
