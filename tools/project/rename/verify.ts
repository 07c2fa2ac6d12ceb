import { join } from 'node:path';
import { findMachineDrift } from '../../checks/machine-drift.js';
import type { Code } from '../../diagnostics/catalogue.js';
import {
  type Diagnostic,
  type Finding,
  finding,
  isFatal,
  type Place,
  type Result,
} from '../../diagnostics/diagnostic.js';
import { splice } from '../../emit/splice.js';
import { configIn } from '../find-config.js';
import { loadProject, type Project } from '../load.js';
import { bytesOf } from '../rewrite-file.js';
import { checkProject } from '../runs/check.js';
import { reportOf } from '../runs/report.js';
import type { Run } from '../runs/run.js';
import { Snapshot } from '../snapshot.js';
import { overlay } from '../stores/overlay.js';
import type { Store } from '../stores/store.js';
import type { FileEdits } from './edits.js';
import { linesOf } from './lines.js';
import type { Renamings } from './renamings.js';
import { findDifferences } from './same-rules.js';

/** What `generate`, or an edit of the code, settles afterwards. */
const EXPECTED: readonly Code[] = [
  'output-stale',
  'output-missing',
  'output-orphan',
  'code-drift',
  'code-uncompared',
];

/** The project as it is, the store that it was read from, and what `findFaults` finds in it. */
export interface Original {
  readonly project: Project;
  readonly store: Store;
  readonly faults: readonly Diagnostic[];
}

/** The project as it would be, and the warnings that it would gain. */
export interface Verified {
  readonly renamed: Project;
  readonly warnings: readonly Finding[];
}

/** What `check` finds. An error that the configuration plays down still shows that a use was missed. */
export async function findFaults(project: Project): Promise<readonly Diagnostic[]> {
  const severity = Object.fromEntries(
    Object.entries(project.config.severity).filter(([, level]) => level === 'error'),
  );
  const judge = { root: project.snapshot.root, severity };
  const report: Run['report'] = (findings) => {
    const unexpected = findings.filter(({ code }) => !EXPECTED.includes(code));
    // Two machines that differ have the code of drift too, and nothing that follows would settle it.
    return reportOf([...unexpected, ...findMachineDrift(project.model)], judge);
  };
  const checked = await checkProject({ project, isSound: true, report }, { only: ['drift', 'fixtures'] });
  return checked.diagnostics;
}

/** The same project, as another store has it. */
export async function loadWith(project: Project, store: Store): Promise<Result<Project>> {
  const snapshot = new Snapshot(store, project.snapshot.root);
  const { config, findings = [] } = configIn(snapshot) ?? { config: project.config };
  if (!config || findings.length > 0) return { findings };
  return { value: await loadProject({ snapshot, config, reader: project.reader, detail: project.detail }) };
}

/** Compiles the project again with the edits in place. Only the names may differ, and no error may be new. */
export async function verify(
  { project, store, faults }: Original,
  files: readonly FileEdits[],
  renamings: Renamings,
): Promise<Result<Verified>> {
  const unsafe = (place: Place, message: string): Finding =>
    finding(
      'rename-unsafe',
      placeBefore(place, files),
      message,
      'choose another name, or reword this place and rename again.',
    );
  const refuse = (errors: readonly Finding[]): Result<Verified> => ({
    findings: errors.map((error) =>
      unsafe(error, `the rename would cause ${error.code} here: ${error.message}`),
    ),
  });
  const contents = files.map(
    ({ real, before, edits }) => [join(project.snapshot.root, real), bytesOf(before, edits).after] as const,
  );
  const loaded = await loadWith(project, overlay(store, new Map(contents)));
  if ('findings' in loaded) return refuse(loaded.findings);
  const renamed = loaded.value;
  if (renamed.findings.some(isFatal)) return refuse(renamed.findings.filter(isFatal));
  const differences = findDifferences(project.model, renamed.model, renamings);
  if (differences.length > 0)
    return {
      findings: differences.map(({ definition, place }) =>
        unsafe(place, `the rename would change what ${definition} says here`),
      ),
    };
  const added = withoutKnown(await findFaults(renamed), faults, files);
  const errors = added.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) return refuse(errors);
  const warnings = added.map((one) => finding(one.code, placeBefore(one, files), one.message, one.help));
  return { value: { renamed, warnings: warnings.map((one) => ({ ...one, isWarning: true })) } };
}

/** A fault's message may hold the name, so it is known by its code and its line. */
function withoutKnown(
  found: readonly Diagnostic[],
  known: readonly Diagnostic[],
  files: readonly FileEdits[],
): Diagnostic[] {
  const keyOf = ({ file, line }: Place, code: Code): string => JSON.stringify([file, line, code]);
  const left = known.map((one) => keyOf(one, one.code));
  return found.filter((one) => {
    const index = left.indexOf(keyOf(placeBefore(one, files), one.code));
    return index < 0 || left.splice(index, 1).length === 0;
  });
}

/** Leads from a place in the renamed text to the text that is still on disk. */
function placeBefore(place: Place, files: readonly FileEdits[]): Place {
  const edited = files.find(({ file }) => file === place.file);
  if (!edited) return place;
  const { before, edits } = edited;
  const offsetBefore = (offset: number): number =>
    edits.reduce(
      (moved, { range: [start, end], text }) =>
        moved <= start ? moved : Math.max(start, moved - text.length + end - start),
      offset,
    );
  const [start = 0, end = 0] = linesOf(splice(before.text, edits)).rangeOf(place).map(offsetBefore);
  return { file: place.file, ...linesOf(before.text).positionOf(start), length: end - start };
}
