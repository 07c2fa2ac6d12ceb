import { type Area, type EntryFault, mayMeet, readEntry } from './area.js';

/** One allowed area, less the forbidden areas that may cut into it. */
export interface Zone {
  readonly area: Area;
  readonly holes: readonly Area[];
  /** Equal for zones that cover the same paths in the same words. */
  readonly key: string;
}

/** Where some work may write. */
export interface Scope {
  readonly zones: readonly Zone[];
  readonly forbidden: readonly Area[];
}

export interface ScopeEntries {
  readonly allowed: readonly string[];
  readonly forbidden?: readonly string[];
}

export interface ScopeFault extends EntryFault {
  readonly list: keyof ScopeEntries;
  readonly index: number;
}

/** The scope leaves out the entries that have faults. */
export function readScope(entries: ScopeEntries): { scope: Scope; faults: ScopeFault[] } {
  const faults: ScopeFault[] = [];
  const allowed = areasOf(entries, 'allowed', faults);
  const forbidden = areasOf(entries, 'forbidden', faults);
  return { scope: { zones: allowed.map((area) => zoneOf(area, forbidden)), forbidden }, faults };
}

function areasOf(entries: ScopeEntries, list: keyof ScopeEntries, faults: ScopeFault[]): Area[] {
  return (entries[list] ?? []).flatMap((entry, index) => {
    const areas = readEntry(entry);
    if (!('message' in areas)) return areas;
    faults.push({ ...areas, list, index });
    return [];
  });
}

function zoneOf(area: Area, forbidden: readonly Area[]): Zone {
  // What unsupported syntax forbids is not known, so it is never subtracted.
  const holes = forbidden.filter((hole) => hole.kind !== 'vague' && mayMeet(area, hole));
  return { area, holes, key: holes.reduce((key, hole) => `${key}\n${keyOf(hole)}`, keyOf(area)) };
}

function keyOf({ kind, pattern }: Area): string {
  return `${kind} ${pattern}`;
}

/** The entries whose syntax is not read exactly. */
export function vagueEntries({ zones, forbidden }: Scope): string[] {
  const vague = zones
    .map(({ area }) => area)
    .concat(forbidden)
    .filter(({ kind }) => kind === 'vague');
  return vague.map(({ entry }) => entry).filter((entry, index, all) => all.indexOf(entry) === index);
}
