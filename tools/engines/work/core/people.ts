import { foldLogin } from './export/fields.js';
import type { Rules } from './rules/rules.js';

/** The `work.owners` and `work.trusted` settings. */
export interface People {
  readonly owners: readonly string[];
  readonly trusted?: readonly string[];
}

export function isSamePerson(one: string, other: string): boolean {
  return foldLogin(one) === foldLogin(other);
}

export function isOwner({ owners }: People, name: string): boolean {
  return owners.some((owner) => isSamePerson(owner, name));
}

/** `gh` names the bot `x[bot]` only `x` as a comment's author. GitHub lets no app take the name of another's account. */
export function posterOf({ owners, trusted = [] }: People, author: string): string {
  const isListed = (login: string): boolean =>
    [...owners, ...trusted].some((name) => isSamePerson(name, login));
  return !isListed(author) && isListed(`${author}[bot]`) ? `${author}[bot]` : author;
}

export function isTrusted(
  people: People,
  { author, association }: { author: string; association: string },
  rules: Rules,
): boolean {
  return (
    rules.trustedAssociations.includes(association) ||
    [...people.owners, ...(people.trusted ?? [])].some((name) => isSamePerson(name, author))
  );
}
