/** Lower case, with one separator between words, so that a name needs no quoting in a shell. */
function joinWords(text: string, separator: string): string {
  const words = text
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join(separator) ?? 'unnamed';
}

export function evidenceKey(text: string): string {
  return joinWords(text, '_');
}

export function gateName(text: string): string {
  return joinWords(text, '-');
}

/** A command to quote in a message. A shell would take `#12` for a comment. */
export function commandFor(verb: string, id: string, ...rest: readonly string[]): string {
  return `\`${['normark work', verb, id.replace(/^#/, ''), ...rest].join(' ')}\``;
}

const LONGEST_LIST = 8;

export function listIds(ids: readonly string[]): string {
  const shown = ids.slice(0, LONGEST_LIST).join(', ');
  return ids.length > LONGEST_LIST ? `${shown} and ${ids.length - LONGEST_LIST} more` : shown;
}
