import { groupBy } from '../../data/group.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import type { CodeMachine, CodeMove } from '../../source/code-machine.js';
import { type Comparison, type Placed, reportMissing, reportSpelling, type Sides } from './comparison.js';
import { documentedMembers } from './documented.js';
import { ignoreTest, looseName, namesWithin, pairNames } from './names.js';

/** Compares a machine move by move. A state that no move touches is compared by itself. */
export function compareMoves(sides: Sides, machine: CodeMachine): Comparison {
  const { definition, others, matches } = sides;
  const isIgnored = ignoreTest(matches);
  const isKept = ({ from, to, event }: CodeMove): boolean => ![from, to, event ?? from].some(isIgnored);
  const states = [definition, ...others].flatMap(documentedMembers);
  const ends = machine.moves.flatMap(({ from, to, place }) => [from, to].map((name) => ({ name, place })));
  const named = pairNames(states, [...machine.states, ...ends], matches.names === 'loose');
  const spellings = new Map(named.pairs.map(({ coded, documented }) => [coded.name, documented.name]));
  const respell = (name: string): string => spellings.get(name) ?? name;

  const coded = machine.moves
    .filter(isKept)
    .map((move) => ({ ...move, from: respell(move.from), to: respell(move.to) }));
  const documented = [definition, ...others]
    .flatMap((one) =>
      one.kind === 'machine'
        ? one.transitions.map((move) => ({ ...move, place: { file: one.place.file, ...move.span } }))
        : [],
    )
    .filter(isKept);
  const isProse = describesEvents(documented, coded);
  const comparesEvents = !isProse && matches.values === undefined;
  const [onlyInDocs, onlyInCode] = [
    missingFrom(coded, documented, comparesEvents),
    missingFrom(documented, coded, comparesEvents),
  ];

  // A map may leave out the key of a state with no exit, and a list of moves has no states of its own.
  const moving = new Set([...documented, ...coded].flatMap(({ from, to }) => [from, to]));
  const isIdle = ({ name }: Placed): boolean =>
    machine.states.length > 0 && !moving.has(name) && !isIgnored(name);
  const [idleInDocs, idleInCode] = [
    named.onlyDocumented.filter(isIdle),
    named.onlyCoded.filter((state) => isIdle(state) && machine.states.includes(state)),
  ];
  const plainNames = (items: readonly Placed[]): string[] =>
    items.map(({ name }) => name.replaceAll('`', ''));
  return {
    shared: documented.length - onlyInDocs.length,
    onlyInDocs: plainNames([...onlyInDocs, ...idleInDocs]),
    onlyInCode: plainNames([...onlyInCode, ...idleInCode]),
    values: {},
    findings: [
      ...reportSpelling(sides, named.pairs),
      ...reportMissing(sides, onlyInDocs, onlyInCode, 'move'),
      ...reportMissing(sides, idleInDocs, idleInCode, 'state'),
      ...(isProse && matches.values === undefined ? [eventsNotCompared(sides)] : []),
    ],
  };
}

/** `submit()` and `submit (by the owner)` are `SUBMIT`, and `a / b` is either. */
function spellingsOf(event: string): string[] {
  return [event, ...namesWithin(event)].map(looseName);
}

/** A table that describes its events in sentences names none. */
function describesEvents(documented: readonly CodeMove[], coded: readonly CodeMove[]): boolean {
  const events = new Set(coded.flatMap(({ event }) => (event === undefined ? [] : looseName(event))));
  const written = documented.flatMap(({ event }) => event ?? []);
  return (
    events.size > 0 &&
    written.some((event) => /\s/.test(event)) &&
    !written.flatMap(spellingsOf).some((event) => events.has(event))
  );
}

/** Those of `moves` that `others` lack. A move without an event agrees with any between the same states. */
function missingFrom(
  others: readonly CodeMove[],
  moves: readonly CodeMove[],
  comparesEvents: boolean,
): Placed[] {
  const endsOf = ({ from, to }: CodeMove): string => `\`${from}\` → \`${to}\``;
  const byEnds = groupBy(others, endsOf);
  const showsEvents = comparesEvents && others.some(({ event }) => event !== undefined);
  const missing = moves.flatMap((move) => {
    const { event, place } = move;
    const agrees = (other: CodeMove): boolean =>
      !comparesEvents ||
      event === undefined ||
      other.event === undefined ||
      spellingsOf(other.event).some((one) => spellingsOf(event).includes(one));
    if (byEnds.get(endsOf(move))?.some(agrees)) return [];
    return { name: `${endsOf(move)}${showsEvents && event !== undefined ? ` on \`${event}\`` : ''}`, place };
  });
  return [...groupBy(missing, ({ name }) => name).values()].flatMap((group) => group.slice(0, 1));
}

function eventsNotCompared({ definition, matches }: Sides): Finding {
  const message = `the events of ${definition.name} are not compared: the table describes them, and names none that the code has`;
  return finding(
    'code-uncompared',
    matches.locate([]),
    message,
    'name the events in the table, or set `values: {}` to compare the moves alone.',
  );
}
