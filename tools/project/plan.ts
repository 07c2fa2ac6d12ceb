import type { Change } from '../checks/drift.js';
import { type Finding, finding, isFatal, type Result, wholeFile } from '../diagnostics/diagnostic.js';
import { OUTPUT_BYTES } from '../diagnostics/limits.js';
import { type Emitted, emitCode } from '../emit/code/code.js';
import { findConflicts, hasHeader, listingOf, type Output } from '../emit/output.js';
import { emitPack, type PackEntry } from '../emit/pack/pack.js';
import { findOrphans, findUnreadSources, isDamagedListing } from './leftovers.js';
import type { Project } from './load.js';
import { type DocumentChange, settleRegions } from './regions.js';
import { pathProblem, type Snapshot } from './snapshot.js';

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

  const settled = (entry: PackEntry): PackEntry => {
    const original = regions.originals.get(entry.document);
    if (!original) return entry;
    return {
      ...entry,
      original,
      document: original.document,
      version: project.memory.fingerprintOf(original.text) ?? '',
    };
  };
  const packs = [];
  for (const pack of project.packs)
    packs.push(await emitPack({ ...pack, entries: pack.entries.map(settled) }, project.snapshot.memory));
  const files = [...code.outputs, ...packs.flatMap(({ outputs }) => outputs)];
  // The listing goes first: if a run is killed, the next one then knows every file that may have been written.
  const outputs =
    files.length > 0
      ? [listingOf(files, project.config.generated, wholeFile(project.config.file)), ...files]
      : [];
  findings.push(...packs.flatMap((pack) => pack.findings), ...findConflicts(outputs));

  const paths = outputs.map(({ path }) => path);
  project.snapshot.expect('outputs', paths);
  const orphans = project.memory
    .given(() => paths)
    .step(['orphans', ''], () => findOrphans(outputs, project));
  const unread = findUnreadSources(orphans, project.snapshot);
  if (unread.length > 0) return { outputs, changes: [], findings: [...findings, ...unread] };
  const compared = outputs.flatMap((output) => compareOutput(output, project) ?? []);
  const updates = compared.flatMap((one) => ('value' in one ? one.value : []));
  findings.push(...compared.flatMap((one) => ('findings' in one ? one.findings : [])));
  return { outputs, findings, changes: [...orphans, ...regions.changes, ...updates] };
}

export function planCode({ model, config, memory }: Project): Emitted {
  return config.generatesCode ? emitCode(model, config.generated, memory) : { outputs: [], findings: [] };
}

/** Undefined if the file is already right. */
function compareOutput(output: Output, project: Project): Result<Change> | undefined {
  const { path, origin } = output;
  const { snapshot, ownership, sources, config } = project;
  const resolved = snapshot.resolve(path);
  const isOwnFile =
    resolved.type === 'file' &&
    (resolved.real === path || !snapshot.isLink(path)) &&
    !sources.has(resolved.real);
  if (isOwnFile && isInPlace(output, snapshot)) return undefined;
  const problem = pathProblem(path, resolved, () => wholeFile(path));
  if (problem) return { findings: [problem] };
  if (resolved.type === 'missing') return { value: { path, after: output.text } };
  if (!isOwnFile) return foreign(path);
  const read = snapshot.read(path, OUTPUT_BYTES);

  if (read && 'findings' in read && read.findings.some(({ code }) => code !== 'encoding-invalid'))
    return read;
  const before = snapshot.recall(path) ?? '';
  const isOurs =
    hasHeader(path, before) ||
    ownership.listed.has(path) ||
    isDamagedListing(path, snapshot, ownership, config);
  if (!isOurs) return foreign(path);
  return {
    value: {
      path,
      before,
      after: output.text,
      source: origin.file === config.file ? undefined : origin.file,
    },
  };
}

function isInPlace(output: Output, snapshot: Snapshot): boolean {
  const { path, fingerprint } = output;
  const compare = (): boolean => snapshot.holds(path, output.text) || snapshot.recall(path) === output.text;
  if (fingerprint === undefined) return compare();
  // The two differ for a file in git's index, and for one with other line endings.
  return (
    fingerprint === snapshot.fingerprint(path, OUTPUT_BYTES) ||
    snapshot.memory.step(['holds', path], compare, fingerprint)
  );
}

function foreign(path: string): Result<Change> {
  const message = `${path} is in the way of an output, and normark did not write it`;
  const help = 'it is kept as it is: move or delete it, or choose another output folder.';
  return { findings: [finding('output-foreign', wholeFile(path), message, help)] };
}
