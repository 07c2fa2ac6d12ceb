/** Users' text must not move the cursor, reorder the line, or give `##[…]` commands to a CI runner. */
export function withoutControls(text: string): string {
  return text.replace(/[\t\n]/g, ' ').replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]|#(?=#\[)/gu, '\ufffd');
}

/** For text that may start a line, where a runner also obeys `::`. */
export function printable(text: string): string {
  return withoutControls(text).replace(/^(\s*):(?=:)/, '$1\ufffd');
}
