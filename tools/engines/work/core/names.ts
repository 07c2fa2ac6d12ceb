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
  return /^[a-z]+(?:-[a-z]+)*$/.test(text) ? text : joinWords(text, '-');
}

/** A shell would take `#12` for a comment. */
export function commandLine(verb: string, id: string, ...rest: readonly string[]): string {
  return ['normark work', verb, id.replace(/^#/, ''), ...rest].join(' ');
}

/** A command to quote in a message. */
export function commandFor(verb: string, id: string, ...rest: readonly string[]): string {
  return `\`${commandLine(verb, id, ...rest)}\``;
}

export function listIds(ids: readonly string[], most = 8): string {
  const shown = ids.slice(0, most).join(', ');
  return ids.length > most ? `${shown} and ${ids.length - most} more` : shown;
}
