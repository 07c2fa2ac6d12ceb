import { cite } from '../../diagnostics/wording.js';
import { DEFAULT_DOCS } from '../config.js';
import { matcherOf } from '../glob.js';
import { loadProject, type Project } from '../load.js';
import { type ScannedTable, scanDocument } from '../runs/scan.js';
import { findFarPages } from './sites.js';

export interface Suggestions {
  /** Those that have no declaration, likeliest rules first. */
  readonly tables: readonly ScannedTable[];
  /** The setting that finds them, if the default does not. */
  readonly docs?: readonly string[];
}

/** A machine's table of states goes with it. */
const LIKELIEST_FIRST = ['machine', 'classifier', 'schema', 'table'];

/** With no configuration to say where the documents are, the rules may be in any folder. */
export async function suggestTables(project: Project, isNew: boolean): Promise<Suggestions> {
  if (!isNew) return { tables: undeclaredTables(project) };
  const { sites, others } = findFarPages(project);
  const paths = [...project.sources.values()].map(({ document }) => document.file);
  // Once it is written down, a pattern that matches nothing is an error.
  const near = DEFAULT_DOCS.filter((pattern) => paths.some(matcherOf([pattern], { nocase: true })));
  const withDocs = (docs: string[]) => loadProject({ ...project, config: { ...project.config, docs } });
  const known = sites.length > 0 ? await withDocs([...near, ...sites]) : project;
  const tables = undeclaredTables(known);
  const isBare = tables.length === 0 && known.model.declared.size === 0 && others.length > 0;
  const far = isBare ? undeclaredTables(await withDocs(others)) : [];
  const files = new Set(far.filter(({ kind }) => kind !== 'table').map(({ file }) => file));
  return {
    tables: [...tables, ...far.filter(({ file }) => files.has(file))],
    ...(sites.length + files.size > 0 && { docs: [...near, ...sites, ...files] }),
  };
}

function undeclaredTables({ sources, model }: Project): ScannedTable[] {
  const taken = new Set(model.declared.keys());
  const defined = new Set([...model.definitions.values()].map(({ place }) => cite(place)));
  const tables = [...sources.values()]
    .flatMap(({ document }) => scanDocument(document, taken))
    .filter((table) => table.declaration && !defined.has(cite(table)));
  const listings = new Set(tables.map(({ states }) => states));
  const rankOf = ({ kind = '', name }: ScannedTable): number =>
    LIKELIEST_FIRST.indexOf(listings.has(name) ? 'machine' : kind);
  return tables.sort((left, right) => rankOf(left) - rankOf(right));
}
