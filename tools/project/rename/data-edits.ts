import { parseDocument, type Scalar, visit } from 'yaml';
import { readData } from '../../data/read.js';
import { type DataSource, fileSource, isList, placeOfRange, type Range } from '../../data/source.js';
import { type Edit, splice } from '../../emit/splice.js';
import { covers, type Lines, movedBy } from './lines.js';
import { respell } from './spelling.js';
import type { Use } from './use.js';

/** A key or a value as it is written, with its quotation marks. */
interface Written {
  readonly range: Range;
  readonly type: Scalar['type'];
  readonly value: unknown;
}

/** Rewrites names in YAML or JSON, which is a whole file or stands in a page. */
export function editData(source: DataSource, uses: readonly Use[], lines: Lines): Edit[] {
  const byScalar = new Map<Written, Use[]>();
  const scalars = scalarsIn(source, lines);
  for (const use of uses) {
    const scalar = scalars.find(({ range }) => covers(range, use.range));
    if (scalar) byScalar.set(scalar, [...(byScalar.get(scalar) ?? []), use]);
  }
  return [...byScalar].flatMap(([scalar, inside]) => editScalar(scalar, inside, source.format, lines.text));
}

function scalarsIn(source: DataSource, lines: Lines): Written[] {
  const offsetOf = (offset: number): number => lines.rangeOf(placeOfRange(source, [offset, offset]))[0];
  const scalars: Written[] = [];
  // JSON is YAML too.
  visit(parseDocument(source.text, { uniqueKeys: false }), {
    Scalar(_key, { range, type, value }) {
      if (range) scalars.push({ range: [offsetOf(range[0]), offsetOf(range[1])], type, value });
    },
  });
  return scalars;
}

function editScalar(
  scalar: Written,
  uses: readonly Use[],
  format: DataSource['format'],
  text: string,
): Edit[] {
  const { range, type, value } = scalar;
  const [whole] = uses.filter((use) => covers(use.range, range) && type !== 'PLAIN');
  // The place of a name that is written with escapes is its whole scalar.
  if (whole) return [{ range, text: JSON.stringify(respell(String(value), whole.from, whole.to)) }];
  const edits = uses.map(({ range: at, from, to }) => ({
    range: at,
    text: escapeFor(type, respell(text.slice(...at), from, to)),
  }));
  if (type !== 'PLAIN') return edits;
  const renamed = splice(
    text.slice(...range),
    edits.map((edit) => movedBy(-range[0], edit)),
  );
  return staysPlain(renamed, value, format) ? edits : [{ range, text: JSON.stringify(renamed) }];
}

function escapeFor(type: Scalar['type'], name: string): string {
  if (type === 'QUOTE_DOUBLE') return JSON.stringify(name).slice(1, -1);
  return type === 'QUOTE_SINGLE' ? name.replaceAll("'", "''") : name;
}

/** Whether the text needs no quotation marks, even in `[ ]`. A number stays a number. */
function staysPlain(text: string, old: unknown, format: DataSource['format']): boolean {
  const reading = readData(fileSource(`name.${format}`, `[${text}]`));
  const [read] = 'value' in reading && isList(reading.value) ? reading.value : [];
  return String(read) === text && (typeof read === 'string' || typeof read === typeof old);
}
