import type { Part, Path, Range } from './source.js';

type Member = Readonly<Record<Part, Range>>;

const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|[^\s"[\]{},:]+/g;

/** For valid JSON. Only the lists and mappings on a path are indexed: a tree of a large text would not fit in memory. */
export function findJsonRanges(text: string): (path: Path, part: Part) => Range {
  const indexes = new Map<number, ReadonlyMap<string | number, Member>>();
  const whole: Range = [text.length - text.trimStart().length, text.trimEnd().length];
  return (path, part) => {
    let found: Member = { key: whole, value: whole };
    for (const step of path) {
      const [start] = found.value;
      const members = indexes.get(start) ?? membersAt(text, start);
      indexes.set(start, members);
      const member = members.get(step);
      if (!member) return found.value;
      found = member;
    }
    return found[part];
  };
}

function membersAt(text: string, start: number): Map<string | number, Member> {
  if (text[start] === '[')
    return new Map(childrenAt(text, start).map((value, index) => [index, { key: value, value }]));
  const members = new Map<string, Member>();
  const children = text[start] === '{' ? childrenAt(text, start) : [];
  for (const [index, value] of children.entries()) {
    const key = index % 2 === 1 ? children[index - 1] : undefined;
    if (key) members.set(JSON.parse(text.slice(...key)), { key, value });
  }
  return members;
}

/** What stands directly inside the bracket at `start`. In a mapping, keys and values take turns. */
function childrenAt(text: string, start: number): Range[] {
  const children: Range[] = [];
  let [depth, opened] = [0, 0];
  for (const { 0: token, index } of text.slice(start + 1).matchAll(TOKENS)) {
    if (depth === 0) opened = start + 1 + index;
    if (token === '[' || token === '{') depth += 1;
    if (token === ']' || token === '}') depth -= 1;
    if (depth < 0) break;
    if (depth === 0) children.push([opened, start + 1 + index + token.length]);
  }
  return children;
}
