import type { Range } from '../../../data/source.js';

export interface Label {
  readonly event?: string;
  /** Where the event stands in the label. */
  readonly range: Range;
  readonly guard?: string;
  readonly action?: string;
}

const NAMED_ENTITIES = new Map([
  ['amp', '&'],
  ['lt', '<'],
  ['gt', '>'],
  ['quot', '"'],
  ['nbsp', ' '],
]);
const LAST_CODE_POINT = 0x10ffff;
const GUARDED = /^(?<event>[^[]*)\[(?<guard>.+)\](?:\s*\/(?<action>.*))?$/;
const LISTED = /(?:\[[^[\]]*\]|\([^()]*\)|[^,]|,(?!\s))+/g;
const ONE_WORD = /^(?:[^\s[\]]+|[^\s[\]]*\s*\[[^[\]]+\])$/;

/** What Mermaid shows for some text, on one line. */
export function shownText(written: string): string {
  return written
    .replace(/<br\s*\/?>|\\n/gi, ' ')
    .replace(/&?#(\d+);|[&#]([a-z]+);/g, (entity, digits?: string, name?: string) =>
      Number(digits) <= LAST_CODE_POINT
        ? String.fromCodePoint(Number(digits))
        : (NAMED_ENTITIES.get(name ?? '') ?? entity),
    )
    .replace(/\s+/g, ' ')
    .trim();
}

/** A label is `event [guard] / action`. `pay, gift` is two events, but a comma in a sentence parts nothing. */
export function readLabel(written: string): Label[] {
  const label = written.replace(/^"([^"]*)"$/, '$1').trim();
  const parts = label.match(LISTED)?.map((part) => part.trim()) ?? [label];
  let end = 0;
  return (parts.length > 1 && parts.every((part) => ONE_WORD.test(part)) ? parts : [label]).map((part) => {
    const { event = part, guard = '', action = '' } = GUARDED.exec(part)?.groups ?? {};
    const start = written.indexOf(part, end);
    end = start + part.length;
    return {
      range: [start, start + event.trimEnd().length],
      event: shownText(event) || undefined,
      guard: shownText(guard) || undefined,
      action: shownText(action) || undefined,
    };
  });
}
