import { type IssueReference, MENTION, referencesIn } from '../export/reference.js';
import { type BodyLine, scanBody } from '../payload/blocks.js';
import { LIST_ITEM, splitAt } from './sections.js';

// What an issue says in its own words is only ever a suggestion: it makes drafts and warnings, never a lane.

export interface ProseDependency {
  readonly target: IssueReference;
  readonly line: number;
}

const DEPENDS = String.raw`(?:depends[\s-]+(?:up)?on|dependent\s+on|blocked[\s-]+(?:by|on)|wait(?:s|ing)\s+(?:for|on)|requires|prerequisites?)`;
const ONE = String.raw`(?:(?:issues?|PRs?|pull requests?)\s+)?\[?(?:${MENTION.source})(?:\]\([^)]*\))?(?:\s+\([^)#]*\))?`;
/** The words in "depends on the new store (#3)". */
const NAMED = String.raw`(?:(?!no(?:ne|thing)?\b)[\w\x60][\w\x60 '/-]{0,60}\((?=#\d+[,)]))?`;
const LIST = String.raw`[*_:|\s]+${NAMED}(${ONE}(?:(?:[,&+/\s]|\band\b)+${ONE})*)`;
const DEPENDENCY = new RegExp(String.raw`\b(?:${DEPENDS}|dependenc(?:y|ies)(?=[*_]*:))${LIST}`, 'gi');
const PARENT = new RegExp(
  String.raw`\b(?:part\s+of|parent(?:\s+issue)?|sub-?(?:issue|task)\s+of)${LIST}`,
  'gi',
);
/** A line that is only a title, above a list. */
const DEPENDENCY_TITLE = new RegExp(String.raw`^[#*_\s]*(?:${DEPENDS}|dependencies|blockers)[*_:\s]*$`, 'i');
/** Spares most bodies the scan. A payload's own `dependencies` key is in lower case. */
const ANY_DEPENDENCY = new RegExp(`${DEPENDS}|blockers`, 'i');
const ANY_REFERENCE = /[#/]\d/;
/** The words before a phrase that deny it, or make it about another issue. */
const NOT_ITS_OWN =
  /(?:\b(?:not|never|no longer|was|were)|n't|#\d+,?)\s+(?:(?:is|be|also|which|still)\s+)*$/i;
/** Beneath "Dependencies", people also list what waits for the issue, and what is only worth reading. */
const NOT_AWAITED =
  /^[*_]*(?:(?:un)?block(?:s|ing)|enables|(?:required|needed) (?:by|for)|relate[ds]|see|part of|parent)\b/i;
/** A longer line is pasted output, on which the patterns would be slow. */
const LONGEST_LINE = 2000;
const CHECKBOX = /^\s*(?:[-+*]|\d+[.)])\s+\[[ x]\]\s/i;
const CRITERIA = '(?:acceptance(?: criteria)?|success criteria|done when|definition of done)';
/** Few words may come first, or a sentence about criteria would pass for their title. */
const CRITERIA_TITLE = new RegExp(String.raw`^[#*_\s]*(?:\S+\s+){0,2}${CRITERIA}(?![a-z])`, 'i');
const CRITERION_IN_LINE = new RegExp(String.raw`^[*_]*${CRITERIA}[*_]*:[*_]*\s+(\S.*)`, 'i');

export function proseOf(body: string): BodyLine[] {
  return scanBody(body).prose.map(({ text, line }) => ({
    text: text.slice(0, LONGEST_LINE).replace(/<!--.*?-->|~~.*?~~/g, ''),
    line,
  }));
}

/** "Depends on #3 and #4", or a list beneath such a title. */
export function dependenciesIn(body: string): ProseDependency[] {
  if (!ANY_DEPENDENCY.test(body) && !body.includes('Dependenc')) return [];
  if (!ANY_REFERENCE.test(body)) return [];
  let isListed = false;
  return proseOf(body).flatMap(({ text, line }) => {
    const isEntry = isListed && (LIST_ITEM.test(text) || text.trim().search(MENTION) === 0);
    isListed = isEntry || DEPENDENCY_TITLE.test(text);
    const targets = isEntry ? leadingReferences(text) : referencesAfter(DEPENDENCY, text);
    return targets.map((target) => ({ target, line }));
  });
}

export function parentIn(prose: readonly BodyLine[]): IssueReference | undefined {
  return prose.flatMap(({ text }) => referencesAfter(PARENT, text))[0];
}

/** What stands under "Acceptance criteria", or else the check boxes, without a template's "I have searched the issues". */
export function criteriaIn(prose: readonly BodyLine[]): string[] {
  const textsOf = (lines: readonly BodyLine[]): string[] => lines.map(({ text }) => text);
  const { beneath, others } = splitAt(CRITERIA_TITLE, prose);
  const stated = [
    ...textsOf(beneath).filter((text) => LIST_ITEM.test(text)),
    ...textsOf(others).flatMap((text) => CRITERION_IN_LINE.exec(text)?.[1] ?? []),
  ];
  const isPledge = (text: string): boolean =>
    /^[*_]*I(?:['’]m|['’]ve| (?!can\b|should\b|see\b|get\b))/.test(text);
  return (stated.length > 0 ? stated : textsOf(prose).filter((text) => CHECKBOX.test(text)))
    .map(textOfEntry)
    .filter((text) => text !== '' && !isPledge(text) && text.search(MENTION) !== 0);
}

function textOfEntry(entry: string): string {
  return entry
    .replace(LIST_ITEM, '')
    .replace(/^\[[ x]\](?!\()/i, '')
    .trim();
}

function leadingReferences(entry: string): IssueReference[] {
  const text = textOfEntry(entry);
  const own = NOT_AWAITED.test(text) ? [] : referencesAfter(DEPENDENCY, `depends on ${text}`);
  return own.length > 0 ? own : referencesAfter(DEPENDENCY, entry);
}

function referencesAfter(phrase: RegExp, line: string): IssueReference[] {
  if (!ANY_REFERENCE.test(line)) return [];
  const text = line.replace(/`[^`]*`/g, '``');
  return [...text.matchAll(phrase)].flatMap(({ index, 1: list = '' }) =>
    NOT_ITS_OWN.test(text.slice(Math.max(0, index - 40), index))
      ? []
      : referencesIn(list.replace(/\[[^\]]*\](?=\()/g, '')),
  );
}
