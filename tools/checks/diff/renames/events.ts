import type { MachineDefinition } from '../../../compile/machine/definition.js';
import { changed, contrast, type Difference, renamed } from '../change.js';
import { type Evidence, findRenames } from './evidence.js';
import { type Fact, fact } from './facts.js';

/** The old machine with the new names of its events, and a change for each. */
export function alignEvents(
  before: MachineDefinition,
  after: MachineDefinition,
): { machine: MachineDefinition; renames: Difference[] } {
  const renames = findRenames(evidenceIn(before, after), evidenceIn(after, before));
  const follow = <
    Use extends { readonly event?: string; readonly details: Readonly<Record<string, string>> },
  >(
    use: Use,
  ): Use => {
    const event = renames.get(use.event ?? '');
    if (event === undefined) return use;
    // An Action column that serves as the event is among the details too.
    const details = Object.entries(use.details).map(([key, text]) => [
      key,
      text === use.event ? event : text,
    ]);
    return { ...use, event, details: Object.fromEntries(details) };
  };
  const { transitions, creations, endings } = before;
  return {
    machine: {
      ...before,
      transitions: transitions.map(follow),
      creations: creations.map(follow),
      endings: endings.map(follow),
    },
    renames: [...renames].map(([from, to]) => describe(from, to, after)),
  };
}

function evidenceIn(machine: MachineDefinition, other: MachineDefinition): Evidence {
  const shared = new Set(usesIn(other).map(([event]) => event));
  const evidence = new Map<string, Fact[]>();
  for (const [event, one] of usesIn(machine)) {
    if (event === undefined || shared.has(event)) continue;
    const facts = evidence.get(event) ?? [];
    facts.push(one);
    evidence.set(event, facts);
  }
  return evidence;
}

function usesIn({
  transitions,
  creations,
  endings,
}: MachineDefinition): (readonly [string | undefined, Fact])[] {
  return [
    ...transitions.map(({ from, to, event }) => [event, fact(true, from, to)] as const),
    ...creations.map(({ state, event }) => [event, fact(true, null, state)] as const),
    ...endings.map(({ state, event }) => [event, fact(true, state, null)] as const),
  ];
}

function describe(
  from: string,
  to: string,
  { transitions, creations, endings, place }: MachineDefinition,
): Difference {
  const at = [...transitions, ...creations, ...endings].find(({ event }) => event === to)?.span ?? place;
  // A phrase, such as "30 days pass", may have changed in meaning and not only in name.
  const isPhrase = /\s/.test(from) || /\s/.test(to);
  return isPhrase ? changed(at, `an event changes ${contrast(from, to)}`) : renamed(at, 'event', from, to);
}
