const LIST_ITEM = /^(?:[-*+]|\d+[.)])\s/;

/** Joins a comment's lines. Each item of a list keeps a line of its own, and so does each line of a fence, as a code span. */
export function unwrap(comment: string): string | undefined {
  const lines: string[] = [];
  let [isInFence, isInList, startsLine] = [false, false, true];
  for (const line of comment.split('\n').map((one) => one.trim().replace(/\s+/g, ' '))) {
    if (line.startsWith('```')) [isInFence, startsLine] = [!isInFence, true];
    else if (line === '') startsLine ||= isInList;
    else if (isInFence) lines.push(line.includes('`') ? line : `\`${line}\``);
    else if (startsLine || LIST_ITEM.test(line)) {
      lines.push(line);
      [isInList, startsLine] = [LIST_ITEM.test(line), false];
    } else lines.push(`${lines.pop()} ${line}`);
  }
  return lines.join('\n') || undefined;
}
