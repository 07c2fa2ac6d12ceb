import { isList, isMapping, type Value } from '../../data/source.js';

const LINE_WIDTH = 100;
const NEEDS_NO_ESCAPE = /^[ -&(-[\]-~]*$/;

export function stringLiteral(text: string): string {
  if (NEEDS_NO_ESCAPE.test(text)) return `'${text}'`;
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (match) => (match === '\\"' ? '"' : match === "'" ? "\\'" : match))
    .replace(
      /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
      (hidden) => `\\u${hidden.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  return `'${escaped}'`;
}

export function propertyName(name: string | number): string {
  if (typeof name === 'number') return name < 0 ? `[${name}]` : String(name);
  // Written plainly or in quotes, this key would set the object's prototype.
  if (name === '__proto__') return "['__proto__']";
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : stringLiteral(name);
}

export function inlineObject(entries: readonly (readonly [string, Value])[]): string {
  const fields = entries.map(([name, value]) => `${propertyName(name)}: ${inline(value)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

export function inline(value: Value): string {
  if (isList(value)) return `[${value.map(inline).join(', ')}]`;
  if (isMapping(value)) return inlineObject(Object.entries(value));
  return typeof value === 'string' ? stringLiteral(value) : String(value);
}

/** On one line if it fits after `taken` columns, else one item to a line. */
export function wrapped(value: Value, taken: number, indent = ''): string {
  const short = inline(value);
  if (taken + short.length <= LINE_WIDTH || !(isList(value) || isMapping(value))) return short;
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(([key, item]) => {
    const lead = inner + (isList(value) ? '' : `${propertyName(key)}: `);
    return `${lead}${wrapped(item, lead.length, inner)},\n`;
  });
  return isList(value) ? `[\n${lines.join('')}${indent}]` : `{\n${lines.join('')}${indent}}`;
}

export function constant(name: string, value: Value): string {
  const lead = `export const ${name} = `;
  return `${lead}${wrapped(value, lead.length + ' as const;'.length)} as const;`;
}

/** One entry to a line, so that a changed row is a changed line. */
export function multiline(brackets: '[]' | '{}', entries: readonly string[]): string {
  return `${brackets[0]}\n${entries.map((entry) => `  ${entry.replaceAll('\n', '\n  ')},\n`).join('')}${brackets[1]}`;
}

export function documented(description: string | undefined, entry: string): string {
  if (description && /^[\w ,.]+$/.test(description)) return `/** ${description} */\n${entry}`;
  // An `@` would start a tag such as `@deprecated`, which tools act on.
  const text = description
    ?.replace(/[\s\p{Cc}]+/gu, ' ')
    .replaceAll('*/', '*\\/')
    .replace(/(?<!\w)@/g, '\\@')
    .trim();
  return text ? `/** ${text} */\n${entry}` : entry;
}

/**
 * The text of each export, by its identifier. One that `gives-way` is left out where a definition anywhere in the
 * project has that name, so no other export may refer to it.
 */
export type Exports = [identifier: string, text: string, precedence?: 'gives-way'][];
