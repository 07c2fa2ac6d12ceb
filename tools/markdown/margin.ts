/** What the quotes and list items around a block take of each of its lines. */
export interface Margin {
  readonly quotes: number;
  /** The columns of indentation after the last `>`. */
  readonly columns: number;
}

const QUOTE_MARK = /[ \t]*> ?/y;

export function lineStartOf(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The margin of the block that starts at `offset`. */
export function marginAt(text: string, offset: number): Margin {
  const lead = text.slice(lineStartOf(text, offset), offset);
  const parts = lead.replace(/<.*/, (tags) => ' '.repeat(tags.length)).split(/> ?/);
  return { quotes: parts.length - 1, columns: [...(parts.at(-1) ?? '')].reduce(advance, 0) };
}

function advance(column: number, character: string): number {
  return character === '\t' ? column + 4 - (column % 4) : column + 1;
}

/** How many characters of a later line of the block are margin. */
export function marginLength(line: string, { quotes, columns }: Margin): number {
  let length = 0;
  for (let quote = 0; quote < quotes; quote += 1) {
    QUOTE_MARK.lastIndex = length;
    if (!QUOTE_MARK.test(line)) return length;
    length = QUOTE_MARK.lastIndex;
  }
  for (let column = 0; line[length] === ' ' || line[length] === '\t'; length += 1) {
    column = advance(column, line[length] ?? '');
    if (column > columns) break;
  }
  return length;
}
