import type { Name } from '../../compile/occurrences.js';
import { type Finding, finding, isFatal, type Result, wholeFile } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { ENGINES } from '../../engines/registry.js';
import { refuseLeftOut } from '../left-out.js';
import type { Project } from '../load.js';
import { findOccurrences } from '../runs/occurrences.js';
import type { Store } from '../stores/store.js';
import { editFiles, type FileEdits } from './edits.js';
import { findGeneratedNames, findMentions, type GeneratedName, type Mention } from './mentions.js';
import { refuseNewName } from './new-name.js';
import { type Renaming, type Renamings, withTiedNames } from './renamings.js';
import { describeName, nameOf } from './target.js';
import { findFaults, verify } from './verify.js';

export interface RenamePlan {
  /** The name that was asked for, then those that are tied to it. */
  readonly renamings: readonly Renaming[];
  readonly files: readonly FileEdits[];
  readonly mentions: readonly Mention[];
  readonly generatedNames: readonly GeneratedName[];
  /** Those that the project gains by the rename, and those for names that an engine has stored. */
  readonly warnings: readonly Finding[];
}

/**
 * The edits that rename a definition or a name within one, or the findings that refuse it. Nothing is written.
 * `store` is the one that the project was read from.
 */
export async function planRename(
  project: Project,
  target: Name,
  newName: string,
  store: Store,
): Promise<Result<RenamePlan>> {
  const faults = await findFaults(project);
  // A file that was not understood may hold a use.
  if (faults.some(isFatal)) return { findings: faults.filter(isFatal) };
  const occurrences = await findOccurrences(project);
  const renamings = withTiedNames({ name: nameOf(target), to: newName }, occurrences, project.model);
  for (const renaming of renamings.values()) {
    const refusal = refuseNewName(renaming, project);
    if (refusal) return { findings: [refusal] };
  }
  const refusals: (readonly Finding[])[] = [];
  // A bare word such as `any` would be read as grammar, so the second try puts the name in backticks.
  for (const addsCodeSpans of [false, true]) {
    const files = editFiles(project, occurrences, renamings, addsCodeSpans);
    if (files.length === 0) return { findings: [unwritten(target)] };
    const wanted = files.map(({ file }) => ({ path: file, must: 'rewritten' }) as const);
    const leftOut = refuseLeftOut(wanted, project.snapshot, 'rename');
    if (leftOut.length > 0) return { findings: leftOut };
    const verdict = await verify({ project, store, faults }, files, renamings);
    if ('findings' in verdict) {
      refusals.push(verdict.findings);
      continue;
    }
    const after = verdict.value.renamed;
    const warnings = [...verdict.value.warnings, ...(await warnOfStoredNames(project, renamings))];
    const generatedNames = findGeneratedNames(project, after, renamings);
    const search = { before: project, after, renamings, files, generatedNames };
    const mentions = findMentions({ ...search, occurrences: await findOccurrences(after) });
    return { value: { renamings: [...renamings.values()], files, mentions, generatedNames, warnings } };
  }
  return { findings: refusals[0] ?? [] };
}

async function warnOfStoredNames(project: Project, renamings: Renamings): Promise<Finding[]> {
  const warnings: Finding[] = [];
  for (const engine of ENGINES) {
    const { definitions = [], where } = (await engine.findNames?.(project))?.stored ?? {};
    for (const { name } of renamings.values()) {
      if (name.member === undefined || name.category || !definitions.includes(name.definition)) continue;
      const message = `${where} that hold ${quote(name.member)} keep that name`;
      const help =
        'a rename cannot reach them: change those that can be edited, and finish what is under way first.';
      warnings.push(finding('rename-partial', wholeFile(''), message, help));
    }
  }
  return warnings;
}

function unwritten(target: Name): Finding {
  const help = '`normark inspect` lists the definitions and their members.';
  return finding('reference-unknown', wholeFile(''), `${describeName(target)} is written nowhere`, help);
}
