/** Splits at anything but a letter or digit, and inside camelCase. */
export function wordsOf(text: string): string[] {
  if (/^[A-Za-z][a-z]*\d*$/.test(text)) return [text];
  return text
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1 $2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1 $2')
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter((word) => word !== '');
}

function capitalise(word: string): string {
  return word.toLowerCase().replace(/^./u, (first) => first.toUpperCase());
}

export function camelCase(text: string): string {
  return wordsOf(text)
    .map((word, index) => (index === 0 ? word.toLowerCase() : capitalise(word)))
    .join('');
}

export function pascalCase(text: string): string {
  return wordsOf(text).map(capitalise).join('');
}

export function constantCase(text: string): string {
  return wordsOf(text).join('_').toUpperCase();
}

/** Equal for two spellings that a reader would take for one name. */
export function foldName(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');
}

/** Returns a check that gives the earlier name which a new one differs from only in case or separators. */
export function lookalikeFinder(): (name: string) => string | undefined {
  const firsts = new Map<string, string>();
  return (name) => {
    const first = firsts.get(foldName(name)) ?? name;
    firsts.set(foldName(name), first);
    return first === name ? undefined : first;
  };
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
