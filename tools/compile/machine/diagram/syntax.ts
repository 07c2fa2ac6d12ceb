import type { Range } from '../../../data/source.js';

// The statements of a Mermaid state diagram, as they are written.

export interface Token {
  readonly text: string;
  readonly range: Range;
}

export type Statement = { readonly range: Range } & (
  | { readonly type: 'arrow'; readonly from: Token; readonly to: Token; readonly label?: Token }
  | {
      readonly type: 'state';
      readonly id: Token;
      /** The words in `state "…" as id`. */
      readonly title?: Token;
      readonly description?: Token;
      readonly shape?: 'choice' | 'fork' | 'join' | 'composite';
    }
  /** A class, a style or a link, which draws no state. */
  | { readonly type: 'style'; readonly ids: readonly Token[] }
  | { readonly type: 'close' | 'divider' | 'unknown' }
);

export const MARKER = '[*]';

const FRONT_MATTER = /\s*---[ \t]*\n.*?\n[ \t]*---[ \t]*(?=\n)/sy;
const BLANK = /(?:\s+|%%\{.*?\}%%|(?:%%|#(?!\w+;))[^\n]*)*/sy;
const HEADER = /stateDiagram(?:-v2)?(?=\s|$)/iy;

const GAP = String.raw`[^\S\n]`;
const LETTERS = String.raw`(?:(?!%%)[^\s:;{}[\]"<>-])+`;
/** Mermaid allows no hyphen, yet what `in-review` means is plain. */
const ID = `${LETTERS}(?:-${LETTERS})*`;
const CLASS = String.raw`(?::::[\w]+)?`;
const END = `(?=${GAP}*(?:$|%%|\\}))`;
const end = (name: string): string => String.raw`(?<${name}>\[\*\]|${ID})${CLASS}`;
const text = (name: string): string => `${GAP}*:${GAP}*(?<${name}>.*)`;

/** In the order of trying. */
const FORMS: readonly (readonly [Statement['type'] | 'appearance', RegExp])[] = (
  [
    ['arrow', `${end('from')}${GAP}*-->${GAP}*${end('to')}(?:${text('label')}|;?${END})`],
    ['close', String.raw`\}`],
    ['divider', `--${END}`],
    ['appearance', `(?:direction${GAP}+(?:TB|BT|LR|RL)|hide empty description|scale \\d+ width)${END}`],
    ['appearance', `accDescr${GAP}*\\{[^}]*\\}|acc(?:Title|Descr)${GAP}*:.*|classDef${GAP}.*`],
    ['appearance', `note${GAP}+"[^"]*"${GAP}*as${GAP}.*`],
    ['style', `(?:class|style|click)${GAP}+(?<ids>${ID}(?:(?<=,)${GAP}+${ID})*)${GAP}+(?!-->)[^\\s:].*`],
    ['state', String.raw`note${GAP}+(?:left|right) of${GAP}+(?<id>${ID})(?:${GAP}*:.*|[^]*?\n\s*end note\b)`],
    ['state', `state${GAP}+(?<id>${ID})${GAP}*(?:<<|\\[\\[)(?<shape>choice|fork|join)(?:>>|\\]\\])${END}`],
    [
      'state',
      String.raw`state${GAP}+(?:"(?<title>[^"]*)"${GAP}*as${GAP}+)?(?<id>${ID})${CLASS}(?:\s*(?<shape>\{)|${text('description')}|${END})`,
    ],
    ['state', `(?<id>${ID})${CLASS}(?:${text('description')}|${END})`],
    // A note that is never closed takes the rest with it.
    ['unknown', `note${GAP}+(?:left|right) of[^]*|[^\\n]+`],
  ] as const
).map(([type, pattern]) => [type, new RegExp(pattern, 'dimy')]);

function skip(pattern: RegExp, source: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(source) ? pattern.lastIndex : offset;
}

/** The offset just past `stateDiagram`. Undefined for another sort of diagram. */
export function bodyStartOf(source: string): number | undefined {
  const start = skip(BLANK, source, skip(FRONT_MATTER, source, 0));
  const bodyStart = skip(HEADER, source, start);
  return bodyStart > start ? bodyStart : undefined;
}

export function readStatements(source: string, bodyStart: number): Statement[] {
  const statements: Statement[] = [];
  for (let offset = skip(BLANK, source, bodyStart); offset < source.length; ) {
    for (const [type, pattern] of FORMS) {
      pattern.lastIndex = offset;
      const match = pattern.exec(source);
      if (!match) continue;
      if (type !== 'appearance') statements.push(statementOf(type, match));
      offset = skip(BLANK, source, pattern.lastIndex);
      break;
    }
  }
  return statements;
}

function statementOf(type: Statement['type'], match: RegExpExecArray): Statement {
  const range: Range = [match.index, match.index + match[0].trimEnd().length];
  const token = (name: string): Token | undefined => {
    const [written, start] = [match.groups?.[name]?.trimEnd(), match.indices?.groups?.[name]?.[0]];
    return written && start !== undefined ? tokenAt(written, start) : undefined;
  };
  const [from, to, id, ids] = ['from', 'to', 'id', 'ids'].map(token);
  if (from && to) return { type: 'arrow', range, from, to, label: token('label') };
  if (id) {
    const written = token('shape')?.text.toLowerCase().replace('{', 'composite');
    const shape = (['choice', 'fork', 'join', 'composite'] as const).find((one) => one === written);
    return { type: 'state', range, id, shape, title: token('title'), description: token('description') };
  }
  if (ids) {
    const listed = [...ids.text.matchAll(/[^,\s]+/g)];
    return { type: 'style', range, ids: listed.map((one) => tokenAt(one[0], ids.range[0] + one.index)) };
  }
  return { type: type === 'close' || type === 'divider' ? type : 'unknown', range };
}

function tokenAt(written: string, start: number): Token {
  return { text: written, range: [start, start + written.length] };
}
