import { compareText } from '../../diagnostics/order.js';
import { type Area, mayMeet } from './area.js';

/** The fixed text at one end of one name of an area. Areas can meet only if one's text starts with the other's. */
type Affix = (area: Area) => string;

interface Entry<Value> {
  readonly text: string;
  readonly area: Area;
  readonly value: Value;
}

/** Values by the affixes of their areas, which tell `src/a-*.ts` from `src/b-*.ts` where folders cannot. */
export class AffixIndex<Value> {
  readonly #areas = new Map<Value, Area>();
  /** Each sorted by text, and made when it is first needed. */
  readonly #lists = new Map<string, { readonly affix: Affix; readonly entries: Entry<Value>[] }>();

  add(area: Area, value: Value): void {
    this.#areas.set(value, area);
    for (const { affix, entries } of this.#lists.values()) {
      const text = affix(area);
      entries.splice(firstFrom(entries, `${text}\0`), 0, { text, area, value });
    }
  }

  remove(area: Area, value: Value): void {
    this.#areas.delete(value);
    for (const { affix, entries } of this.#lists.values()) {
      let index = firstFrom(entries, affix(area));
      while (index < entries.length && entries[index]?.value !== value) index += 1;
      entries.splice(index, 1);
    }
  }

  /** All values whose areas may meet this one, if an affix of a name from `depth` on leaves at most `most` of them. */
  narrow(area: Area, depth: number, most: number): Value[] | undefined {
    let best: { entries: Entry<Value>[]; spans: Span[]; size: number } | undefined;
    for (const position of [depth, depth + 1, -1, -2])
      for (const end of ['start', 'end'] as const) {
        const affix = affixAt(position, end);
        const text = affix(area);
        if (text === '') continue;
        const entries = this.#entriesBy(`${end} ${position}`, affix);
        const spans = spansAgreeingWith(entries, text);
        const size = spans.reduce((sum, [from, to]) => sum + to - from, 0);
        if (size <= (best?.size ?? most)) best = { entries, spans, size };
      }
    return best?.spans.flatMap((span) =>
      best.entries
        .slice(...span)
        .filter((entry) => mayMeet(area, entry.area))
        .map(({ value }) => value),
    );
  }

  #entriesBy(name: string, affix: Affix): Entry<Value>[] {
    const entries =
      this.#lists.get(name)?.entries ??
      Array.from(this.#areas, ([value, area]) => ({ text: affix(area), area, value })).sort((left, right) =>
        compareText(left.text, right.text),
      );
    this.#lists.set(name, { affix, entries });
    return entries;
  }
}

/** A position below zero counts from the last name. The text is empty wherever the name's place is not certain. */
function affixAt(position: number, end: 'start' | 'end'): Affix {
  return ({ kind, names, ends }) => {
    const name = ends.at(position);
    const passed = position < 0 ? names.slice(position) : names.slice(0, position + 1);
    // A plain path may be a folder, with any names after it.
    if (name === undefined || passed.includes('**') || (position < 0 && kind === 'plain')) return '';
    const text = end === 'start' ? name.start : [...name.end].reverse().join('');
    return name.isFixed ? `${text}/` : text;
  };
}

type Span = [from: number, to: number];

/** The entries that `text` starts with, and those that start with it. */
function spansAgreeingWith(entries: readonly Entry<unknown>[], text: string): Span[] {
  const shorter = Array.from({ length: text.length }, (_, length): Span => {
    const start = text.slice(0, length);
    return [firstFrom(entries, start), firstFrom(entries, `${start}\0`)];
  });
  return [...shorter, [firstFrom(entries, text), firstFrom(entries, `${text}\uffff\uffff`)]];
}

function firstFrom(entries: readonly Entry<unknown>[], text: string): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle]?.text ?? '') < text) low = middle + 1;
    else high = middle;
  }
  return low;
}
