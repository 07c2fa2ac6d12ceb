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
  const areasOf = (list: keyof ScopeEntries): Area[] =>
    (entries[list] ?? []).flatMap((entry, index) => {
      const areas = readEntry(entry);
      if (!('message' in areas)) return areas;
      faults.push({ ...areas, list, index });
      return [];
    });
  const [allowed, forbidden] = [areasOf('allowed'), areasOf('forbidden')];
  const zones = allowed.map((area): Zone => {
    // What unsupported syntax forbids is not known, so it is never subtracted.
    const holes = forbidden.filter((hole) => hole.kind !== 'vague' && mayMeet(area, hole));
    return { area, holes, key: [area, ...holes].map(({ kind, pattern }) => `${kind} ${pattern}`).join('\n') };
  });
  return { scope: { zones, forbidden }, faults };
}

/** The entries whose syntax is not read exactly. */
export function vagueEntries({ zones, forbidden }: Scope): string[] {
  const areas = [...zones.map(({ area }) => area), ...forbidden];
  return [...new Set(areas.filter(({ kind }) => kind === 'vague').map(({ entry }) => entry))];
}
