/** Users' text must not move the cursor, reorder the line, or give `##[…]` commands to a CI runner. */
export function withoutControls(text: string): string {
  return text.replace(/[\t\n]/g, ' ').replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]|#(?=#\[)/gu, '\ufffd');
}

/** One quick look at each of the thousands of lines in a long report. */
const MAY_BE_UNSAFE = /[^ -~\u00a0-\u2027\u2070-\uffff]|##\[|::/;

/** For text that may start a line, where a runner also obeys `::`. */
export function printable(text: string): string {
  if (!MAY_BE_UNSAFE.test(text)) return text;
  return withoutControls(text).replace(/^(\s*):(?=:)/, '$1\ufffd');
}
