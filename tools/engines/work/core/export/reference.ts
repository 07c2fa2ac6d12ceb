import { groupBy } from '../../../../data/group.js';

/** An issue or pull request. Hosts and repositories are in lower case. */
export interface IssueReference {
  readonly number: number;
  readonly repository?: string;
  readonly host?: string;
}

const SHORT = /^(?:([\w.-]+\/[\w.-]+)#|#)?(\d{1,15})$/;
const LINK =
  /^https?:\/\/(?:www\.|api\.)?([^/]+)\/(?:(?:api\/v3\/)?repos\/)?([\w.-]+\/[\w.-]+)\/(?:issues|pulls?)\/(\d{1,15})(?:[/?#]\S*)?$/;

/** `12`, `#12`, `owner/repo#12` or a URL. */
export function readReference(written: unknown): IssueReference | undefined {
  if (typeof written === 'number')
    return Number.isInteger(written) && written < 1e15 ? referenceTo(written) : undefined;
  if (typeof written !== 'string') return undefined;
  const text = written.trim().toLowerCase();
  const short = SHORT.exec(text);
  if (short) return referenceTo(Number(short[2]), short[1]);
  const link = LINK.exec(text);
  return link ? referenceTo(Number(link[3]), link[2], link[1]) : undefined;
}

function referenceTo(number: number, repository?: string, host?: string): IssueReference | undefined {
  return number > 0 ? { number, repository, host } : undefined;
}

/** A reference as it stands in running text. */
export const MENTION =
  /https?:\/\/[^\s()<>[\]]+\/(?:issues|pull)\/\d+|(?<![\w./&-])(?:[\w.-]+\/[\w.-]+)?#\d+\b|(?<=#\d+\/)#\d+\b/g;

export function referencesIn(text: string): IssueReference[] {
  return (text.match(MENTION) ?? []).flatMap((mention) => readReference(mention) ?? []);
}

/** Gives each reference the one id by which the engine knows its target. */
export interface Naming {
  /** `from` is the issue in which the reference stands. */
  idOf(reference: IssueReference, from?: IssueReference): string;
  /** Whether the target lies in a repository that the export has no issue of. */
  isForeign(reference: IssueReference): boolean;
  /** For a reference from outside the export, where either side may not know the repository. */
  candidatesFor(reference: IssueReference): string[];
}

export function namingFor(issues: readonly IssueReference[]): Naming {
  const hosts = new Map<string, string | undefined>();
  for (const { repository, host } of issues) if (repository) hosts.set(repository, host);
  const isOtherHost = ({ repository = '', host }: IssueReference): boolean =>
    host !== undefined && (hosts.get(repository) ?? host) !== host;
  const isForeign = (reference: IssueReference): boolean =>
    reference.repository !== undefined && (!hosts.has(reference.repository) || isOtherHost(reference));
  const idOf: Naming['idOf'] = (reference, from) => {
    const { number, repository, host } = reference;
    if (hosts.size <= 1 && !isForeign(reference)) return `#${number}`;
    return `${isOtherHost(reference) ? `${host}/` : ''}${repository ?? from?.repository ?? ''}#${number}`;
  };
  let byNumber: Map<number, IssueReference[]> | undefined;
  const candidatesFor = (reference: IssueReference): string[] => {
    if (reference.repository !== undefined && hosts.size > 0) return [idOf(reference)];
    byNumber ??= groupBy(issues, ({ number }) => number);
    return [
      ...new Set(byNumber.get(reference.number)?.map((issue) => idOf(issue)) ?? [`#${reference.number}`]),
    ].sort();
  };
  return { isForeign, idOf, candidatesFor };
}
