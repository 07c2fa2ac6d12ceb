import type { Finding } from './diagnostic.js';

/** By code unit, so that no order depends on the locale. */
export function compareText(left: string, right: string): number {
  return Number(left > right) - Number(left < right);
}

export function compareFindings(left: Finding, right: Finding): number {
  return compareText(left.file, right.file) || left.line - right.line || left.column - right.column;
}
