import { cite } from '../../diagnostics/wording.js';
import { DEFAULT_DOCS } from '../config.js';
import { expandGlobs } from '../glob.js';
import { loadProject, type Project } from '../load.js';
import { type ScannedTable, scanDocument } from '../runs/scan.js';

export interface Suggestions {
  /** Those that have no declaration, likeliest rules first. */
  readonly tables: readonly ScannedTable[];
  /** The setting that finds them, if the default does not. */
  readonly docs?: readonly string[];
}

/** A machine's table of states goes with it. */
const LIKELIEST_FIRST = ['machine', 'classifier', 'schema', 'table'];

/** Other people's pages, and copies that a build makes, hold none of the project's rules. */
const EVERYWHERE = ['**/*.md', '!**/{vendor,third_party,venv,site-packages,dist,build,target}'];

/** With no configuration to say where the documents are, the rules may be in any folder. */
export async function suggestTables(project: Project, isNew: boolean): Promise<Suggestions> {
  const tables = undeclaredTables(project);
  if (!isNew || tables.length > 0 || project.model.declared.size > 0) return { tables };
  const far = undeclaredTables(
    await loadProject({ ...project, config: { ...project.config, docs: EVERYWHERE } }),
  );
  const files = new Set(far.filter(({ kind }) => kind !== 'table').map(({ file }) => file));
  if (files.size === 0) return { tables };
  // Once it is written down, a pattern that matches nothing is an error.
  const near = DEFAULT_DOCS.filter(
    (pattern) => expandGlobs(project.snapshot, { patterns: [pattern] }).matches.length > 0,
  );
  return {
    tables: far.filter(({ file }) => files.has(file)),
    docs: [...near, ...files],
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
