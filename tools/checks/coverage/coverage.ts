import type { Definition, Model, Part } from '../../compile/model.js';
import type { Field } from '../../compile/schema/definition.js';
import { pathsOf } from '../../compile/schema/types.js';
import { type Finding, finding, type Place } from '../../diagnostics/diagnostic.js';
import { quote, quoteAll } from '../../diagnostics/wording.js';

export interface Tally {
  readonly exercised: number;
  readonly total: number;
  /** Rounded down to one decimal, so that 100 means every part. */
  readonly percent: number;
}

export interface Coverage extends Tally {
  readonly definitions: Readonly<Record<string, Tally>>;
}

/** What the passing cases depend on. */
export interface Exercised {
  readonly certain: Set<Part>;
  /** The moves on several events between two states, where a case takes that step and names no event. */
  readonly assumed: Set<Part>;
}

type Row = readonly [Part, ...Part[]];

export function measureCoverage(
  model: Model,
  exercised: Exercised,
): { coverage: Coverage; findings: Finding[] } {
  const measured = [...model.definitions.values()].filter((definition) => partsOf(definition).length > 0);
  const tally = (parts: readonly Part[]): Tally => {
    const amount = parts.filter((part) => exercised.certain.has(part) || exercised.assumed.has(part)).length;
    const percent = amount === parts.length ? 100 : Math.floor((amount * 1000) / parts.length) / 10;
    return { exercised: amount, total: parts.length, percent };
  };
  const definitions = Object.fromEntries(measured.map((one) => [one.name, tally(partsOf(one))]));
  return {
    coverage: { ...tally(measured.flatMap(partsOf)), definitions },
    findings: measured.flatMap((definition) => findUnexercised(definition, exercised)),
  };
}

function partsOf(definition: Definition): readonly Part[] {
  switch (definition.kind) {
    case 'machine':
      return definition.transitions;
    case 'classifier':
      return definition.rules;
    case 'schema':
      return pathsOf(definition).map(({ field }) => field);
    case 'table':
    case 'list':
    case 'data':
      return [];
  }
}

/** The parts that pass a test, grouped by the line that they are written on. */
function rowsOf(definition: Definition, isListed: (part: Part) => boolean): Row[] {
  const rows = new Map<number, [Part, ...Part[]]>();
  for (const part of partsOf(definition).filter(isListed)) {
    const row = rows.get(part.span.line);
    if (row) row.push(part);
    else rows.set(part.span.line, [part]);
  }
  return [...rows.values()];
}

function findUnexercised(definition: Definition, { certain, assumed }: Exercised): Finding[] {
  const { name, place } = definition;
  const placeOf = ([{ span }]: Row): Place => ({ ...span, file: place.file });
  return [
    ...rowsOf(definition, (part) => !certain.has(part) && !assumed.has(part)).map((row) =>
      finding('row-unexercised', placeOf(row), ...describe(row, name)),
    ),
    ...rowsOf(definition, (part) => !certain.has(part) && assumed.has(part)).map((row) =>
      finding(
        'row-assumed',
        placeOf(row),
        `a case is assumed to take ${movesOf(row)} in ${name}, though other events join the same states`,
        'name the event of each step under `events` in the case.',
      ),
    ),
  ];
}

function movesOf(row: Row): string {
  const moves = row.filter((part) => 'from' in part);
  return quoteAll(moves.map(({ from, to, event }) => `${from} → ${to}${event ? ` on ${event}` : ''}`));
}

function describe(row: Row, name: string): [message: string, help: string] {
  const [first] = row;
  if ('from' in first)
    return [`no case takes ${movesOf(row)} in ${name}`, 'add a case whose `path` takes the move.'];
  if ('when' in first) {
    const help = 'add a case whose `given` matches this row, and none above it.';
    return [`this row of ${name} wins in no case`, help];
  }
  const field: Field = first;
  const help = 'add a valid `value` that has it, or one that fails because of it.';
  return [`no case depends on the field ${quote(field.name)} of ${name}`, help];
}
