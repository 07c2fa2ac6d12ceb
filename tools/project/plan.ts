import type { Change } from '../checks/drift.js';
import { type Finding, finding, isFatal, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { OUTPUT_BYTES } from '../diagnostics/limits.js';
import { emitCode } from '../emit/code/code.js';
import { findConflicts, hasHeader, listingOf, type Output } from '../emit/output.js';
import { emitPack, type PackEntry } from '../emit/pack/pack.js';
import { findOrphans, isDamagedListing } from './leftovers.js';
import type { Project } from './load.js';
import { type DocumentChange, settleRegions } from './regions.js';
import { pathProblem } from './snapshot.js';

/** Everything that `generate` and `check` share: what should exist, and how the project differs from it. */
export interface Plan {
  readonly outputs: readonly Output[];
  /** In a safe order for applying. Empty if some input was not understood. */
  readonly changes: readonly (Change | DocumentChange)[];
  readonly findings: readonly Finding[];
}

/** `isSound` is false if the configuration had faults, which leaves any comparison meaningless. */
export async function planOutputs(project: Project, isSound: boolean): Promise<Plan> {
  const code = planCode(project);
  const regions = await settleRegions(project, code.outputs);
  const findings = [...code.findings, ...regions.findings];
  if (!isSound || [...project.findings, ...findings].some(isFatal))
    return { outputs: code.outputs, changes: [], findings };

  const settled = (entry: PackEntry): PackEntry => ({ ...entry, ...regions.originals.get(entry.document) });
  const packs = await Promise.all(
    project.packs.map((pack) => emitPack({ ...pack, entries: pack.entries.map(settled) })),
  );
  const files = [...code.outputs, ...packs.flatMap(({ outputs }) => outputs)];
  // The listing goes first: if a run is killed, the next one then knows every file that may have been written.
  const outputs =
    files.length > 0
      ? [listingOf(files, project.config.generated, wholeFile(project.config.file)), ...files]
      : [];
  findings.push(...packs.flatMap((pack) => pack.findings), ...findConflicts(outputs));

  project.snapshot.preload(outputs.map(({ path }) => path));
  const orphans = findOrphans(outputs, project);
  const compared = outputs.flatMap((output) => compareOutput(output, project) ?? []);
  const updates = compared.flatMap((one) => ('value' in one ? one.value : []));
  findings.push(...compared.flatMap((one) => ('findings' in one ? one.findings : [])));
  return { outputs, findings, changes: [...orphans, ...regions.changes, ...updates] };
}

export function planCode({ model, config }: Project): ReturnType<typeof emitCode> {
  return config.generatesCode ? emitCode(model, config.generated) : { outputs: [], findings: [] };
}

/** Undefined if the file is already right. */
function compareOutput({ path, text, origin }: Output, project: Project): Result<Change> | undefined {
  const { snapshot, ownership, sources, config } = project;
  const resolved = snapshot.resolve(path);
  const problem = pathProblem(path, resolved, () => wholeFile(path));
  if (problem) return { findings: [problem] };
  if (resolved.type === 'missing') return { value: { path, after: text } };
  if (resolved.type === 'folder' || snapshot.isLink(path) || sources.has(resolved.real)) return foreign(path);
  if (snapshot.holds(resolved, text)) return undefined;
  const read = snapshot.read(path, OUTPUT_BYTES);

  if (read && 'findings' in read && read.findings.some(({ code }) => code !== 'encoding-invalid'))
    return read;
  const before = snapshot.recall(path) ?? '';
  if (before === text) return undefined;
  const isOurs =
    ownership.listed.has(path) ||
    hasHeader(path, before) ||
    isDamagedListing(path, snapshot, ownership, config);
  if (!isOurs) return foreign(path);
  return {
    value: { path, before, after: text, source: origin.file === config.file ? undefined : origin.file },
  };
}

function foreign(path: string): Result<Change> {
  const message = `${path} is in the way of an output, and normark did not write it`;
  const help = 'it is kept as it is: move or delete it, or choose another output folder.';
  return { findings: [finding('output-foreign', wholeFile(path), message, help)] };
}
