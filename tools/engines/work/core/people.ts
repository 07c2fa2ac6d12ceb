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
