import { codeSpan, escapeText, fence } from '../../../../emit/markdown-text.js';
import { scanBody } from '../payload/blocks.js';
import { plainText, withoutMentions } from '../plain-text.js';
import { isTransfer, type Receipt, readReceipt, stateAfter } from './receipt.js';

/** GitHub refuses a comment of this many characters. */
export const COMMENT_LIMIT = 65_536;

const MARKER = 'normark-receipt';
const LONGEST_SHOWN = 1000;

/** What was done, to follow the actor's name. `show` marks up a name. */
export function describeAct(receipt: Receipt, id: string, show: (name: string) => string): string {
  const until = `until ${receipt.claim?.lock.lease_expires_at}`;
  switch (receipt.action) {
    case 'claim':
      return `claimed ${id} ${until}`;
    case 'renew':
      return `${isTransfer(receipt) ? 'took over' : 'renewed'} the claim on ${id} ${until}`;
    case 'release':
      return `released ${id}`;
    case 'recover':
      return `recovered ${id} from a stale claim`;
    case 'approve':
      return `approved ${receipt.gates.map(show).join(', ')} for ${id}`;
    case 'move':
      return `moved ${id} from ${show(receipt.states[0] ?? '')} to ${show(stateAfter(receipt))}`;
  }
}

/** People read the top of it, and the engine only the block. */
export function commentFor(receipt: Receipt): string {
  const show = (name: string): string => codeSpan(name, false);
  const evidence = receipt.given.map((key) => {
    const text = receipt.evidence[key] ?? '';
    const shown = text.length > LONGEST_SHOWN ? `${[...text].slice(0, LONGEST_SHOWN).join('')}…` : text;
    return `- ${show(key)}: ${withoutMentions(escapeText(plainText(shown)))}`;
  });
  const paragraphs = [
    `${show(receipt.actor)} ${describeAct(receipt, `#${receipt.number}`, show)}.`,
    ...(evidence.length > 0 ? [evidence.join('\n')] : []),
    '<details><summary>normark receipt</summary>',
    fence(jsonOf(receipt), `json ${MARKER}`),
    '</details>',
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

export function commentForAll(receipts: readonly Receipt[]): string {
  return receipts.map(commentFor).join('\n');
}

/**
 * In ASCII, so that no terminal, pipe or CI runner on the way to GitHub changes it or obeys it. `gh` also rewrites
 * text that only looks like the escape of a control character, so the `u` after a backslash of the text is escaped too.
 */
function jsonOf(receipt: Receipt): string {
  return JSON.stringify(receipt, null, 2).replace(
    /[^\n -~]|@|#(?=#\[)|(?<=(?<!\\)(?:\\\\)+)u(?=00)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Earlier receipts may hold colours, whose `\u001b` is `\^[` once `gh` has printed it. The id proves the repair. */
export function readPosted(text: string): ReturnType<typeof readReceipt> {
  const reading = readReceipt(text);
  if ('receipt' in reading) return reading;
  const codeOf = (letter: string): string => (letter.charCodeAt(0) - 64).toString(16).padStart(4, '0');
  const repaired = readReceipt(text.replace(/\\\^([@-_])/g, (_, letter: string) => `\\u${codeOf(letter)}`));
  return 'receipt' in repaired ? repaired : reading;
}

export function isReceiptBlock(info: string): boolean {
  return info.includes(MARKER);
}

/** The text of each receipt in a comment. One in a quoted reply is not among them. */
export function receiptsIn(body: string): string[] {
  if (!body.includes(MARKER)) return [];
  return scanBody(body).blocks.flatMap(({ info, text }) => (isReceiptBlock(info) ? text : []));
}
