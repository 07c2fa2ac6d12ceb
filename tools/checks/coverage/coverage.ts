import type { Definition, Model, Part } from '../../compile/model.js';
import type { Field } from '../../compile/schema/definition.js';
import { pathsOf } from '../../compile/schema/types.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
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

export function measureCoverage(
  model: Model,
  exercised: ReadonlySet<Part>,
): { coverage: Coverage; findings: Finding[] } {
  const measured = [...model.definitions.values()].filter((definition) => partsOf(definition).length > 0);
  const tally = (parts: readonly Part[]): Tally => {
    const amount = parts.filter((part) => exercised.has(part)).length;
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

function findUnexercised(definition: Definition, exercised: ReadonlySet<Part>): Finding[] {
  const rows = new Map<number, [Part, ...Part[]]>();
  for (const part of partsOf(definition).filter((one) => !exercised.has(one))) {
    const row = rows.get(part.span.line);
    if (row) row.push(part);
    else rows.set(part.span.line, [part]);
  }
  return [...rows.values()].map((row) =>
    finding(
      'row-unexercised',
      { ...row[0].span, file: definition.place.file },
      ...describe(row, definition.name),
    ),
  );
}

function describe(row: readonly [Part, ...Part[]], name: string): [message: string, help: string] {
  const [first] = row;
  if ('from' in first) {
    const moves = row.flatMap((part) => ('from' in part ? `${part.from} → ${part.to}` : []));
    return [`no case takes ${quoteAll(moves)} in ${name}`, 'add a case whose `path` takes the move.'];
  }
  if ('when' in first) {
    const help = 'add a case whose `given` matches this row, and none above it.';
    return [`this row of ${name} wins in no case`, help];
  }
  const field: Field = first;
  const help = 'add a valid `value` that has it, or one that fails because of it.';
  return [`no case depends on the field ${quote(field.name)} of ${name}`, help];
}
