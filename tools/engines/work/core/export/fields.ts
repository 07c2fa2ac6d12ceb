import { isList, isMapping, type Mapping, type Value } from '../../../../data/source.js';
import { type IssueReference, readReference } from './reference.js';

export function textOf(value: Value | undefined): string {
  return typeof value === 'string' ? value : '';
}

export function mappingOf(value: Value | undefined): Mapping {
  return isMapping(value) ? value : {};
}

/** Logins are compared as GitHub compares them. `gh` names a bot `app/name`, and REST names it `name[bot]`. */
export function foldLogin(login: string): string {
  return login
    .trim()
    .toLowerCase()
    .replace(/^@/, '')
    .replace(/^app\/(.+)/, '$1[bot]');
}

export function authorOf({ author, user }: Mapping): string {
  return foldLogin(textOf(mappingOf(author ?? user).login ?? author ?? user));
}

export function associationOf(record: Mapping): string {
  return textOf(record.authorAssociation ?? record.author_association).toUpperCase();
}

export function urlOf(record: Mapping): string {
  return textOf(record.html_url ?? record.url);
}

/** Of a record, or of a node in one of its lists. */
export function referenceOf(record: Value | undefined): IssueReference | undefined {
  if (!isMapping(record)) return readReference(record);
  const { nameWithOwner, full_name: fullName } = mappingOf(record.repository);
  const linked = readReference(urlOf(record)) ?? readReference(`${textOf(record.repository_url)}/issues/1`);
  const number = readReference(record.number)?.number;
  const repository = linked?.repository ?? (textOf(nameWithOwner ?? fullName).toLowerCase() || undefined);
  return number === undefined ? undefined : { number, repository, host: linked?.host };
}

/** A plain list, or GraphQL's `{ nodes, totalCount }`, which may be cut short. */
export function connectionOf(value: Value | undefined): { nodes: readonly Value[]; isCut: boolean } {
  if (isList(value)) return { nodes: value, isCut: false };
  const { nodes, totalCount, pageInfo } = mappingOf(value);
  const listed = isList(nodes) ? nodes : [];
  const isCut = Number(totalCount) > listed.length || mappingOf(pageInfo).hasNextPage === true;
  return { nodes: listed, isCut };
}

export function labelNames(value: Value | undefined): string[] {
  return connectionOf(value).nodes.map((label) => textOf(mappingOf(label).name ?? label));
}

export function foldLabel(label: string): string {
  return label.trim().normalize('NFC').toLowerCase();
}
