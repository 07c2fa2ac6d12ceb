import { finding, type Place, type Result } from '../../diagnostics/diagnostic.js';
import { quote, suggest } from '../../diagnostics/wording.js';

/** A line that is only a marker, in any language's comment. */
const MARKER =
  /^\s*(?:(?:\/\/+|\{?\/\*+|<!--|--|[#;%']+|REM)\s*)?#(?:pragma\s+)?(end)?region\b[ \t]*(.*?)\s*(?:\*\/\}?|-->)?\s*$/;

/** The lines between `#region NAME` and its `#endregion`, without inner markers. Parts of one name are joined. */
export function partOf(file: string, text: string, name: string, at: () => Place): Result<string> {
  const open: { name: string; line: number }[] = [];
  const names = new Set<string>();
  const lines: string[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    const [marker, end, named = ''] = MARKER.exec(line) ?? [];
    if (marker === undefined && open.some((part) => part.name === name)) lines.push(line);
    if (marker !== undefined && !end) names.add(named);
    if (marker !== undefined && !end) open.push({ name: named, line: index + 1 });
    // An end that names no open part closes the innermost.
    if (end)
      open.splice(
        open.findLastIndex((part) => part.name === named),
        1,
      );
  }
  if (!names.has(name))
    return {
      findings: [
        finding(
          'source-missing',
          at(),
          `${file} has no ${quote(`#region ${name}`)}`,
          suggest(name, [...names]),
        ),
      ],
    };
  const unclosed = open.find((part) => part.name === name);
  if (!unclosed)
    return {
      value: dedent(lines)
        .join('\n')
        .replace(/^\n+|\n+$/g, ''),
    };
  const place = { file, line: unclosed.line, column: 1, length: 0 };
  return {
    findings: [
      finding(
        'source-unreadable',
        place,
        `${quote(`#region ${name}`)} has no end`,
        'put `#endregion` after it.',
      ),
    ],
  };
}

function dedent(lines: readonly string[]): string[] {
  const margin = lines.reduce(
    (least, line) => (line.trim() === '' ? least : Math.min(least, line.search(/\S/))),
    Number.POSITIVE_INFINITY,
  );
  return lines.map((line) => (line.trim() === '' ? '' : line.slice(margin)));
}
