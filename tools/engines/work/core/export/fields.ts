import { isList, isMapping, type Mapping, type Value } from '../../../../data/source.js';
import { type IssueReference, readReference } from './reference.js';

const NO_FIELDS: Mapping = {};
const NO_NODES: Connection = { nodes: [], isCut: false };

export function textOf(value: Value | undefined): string {
  return typeof value === 'string' ? value : '';
}

export function mappingOf(value: Value | undefined): Mapping {
  return isMapping(value) ? value : NO_FIELDS;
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
  const given = author ?? user;
  return given ? foldLogin(textOf(mappingOf(given).login ?? given)) : '';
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
  const number = readReference(record.number)?.number;
  if (number === undefined) return undefined;
  const linked = readReference(urlOf(record)) ?? readReference(`${textOf(record.repository_url)}/issues/1`);
  return { number, repository: linked?.repository ?? repositoryNamedIn(record), host: linked?.host };
}

function repositoryNamedIn({ repository }: Mapping): string | undefined {
  const { nameWithOwner, full_name: fullName } = mappingOf(repository);
  return textOf(nameWithOwner ?? fullName).toLowerCase() || undefined;
}

interface Connection {
  readonly nodes: readonly Value[];
  readonly isCut: boolean;
}

/** A plain list, or GraphQL's `{ nodes, totalCount }`, which may be cut short. */
export function connectionOf(value: Value | undefined): Connection {
  if (isList(value)) return { nodes: value, isCut: false };
  if (!isMapping(value)) return NO_NODES;
  const { nodes, totalCount, pageInfo } = value;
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
