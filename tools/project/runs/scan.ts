import { extname } from 'node:path';
import { stringify } from 'yaml';
import { describeDamage } from '../../compile/damage.js';
import type { Proposal } from '../../compile/propose/proposal.js';
import { proposeDeclarations } from '../../compile/propose/propose.js';
import type { Mapping } from '../../data/source.js';
import { type Finding, finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { DOCUMENT_BYTES } from '../../diagnostics/limits.js';
import { commentIn, EXTENSION_HELP, isMarkdown } from '../../markdown/dialect.js';
import type { Document } from '../../markdown/document.js';
import { documentReader } from '../document-reader.js';
import { nameOf, readNamedFile } from '../named-file.js';
import { type Report, reportOf } from './report.js';

export interface ScannedTable {
  readonly file: string;
  readonly heading: string;
  readonly line: number;
  /** Set for a machine that is not a table. Its `rows` are then its moves. */
  readonly form?: 'diagram' | 'list';
  readonly header: readonly string[];
  /** Padded or cut to the header's width, as GitHub shows them. */
  readonly rows: readonly (readonly string[])[];
  /** A comment to paste above the table. Absent if it is generated, declared or ignored already. */
  readonly declaration?: string;
  /** What it declares and, for a machine, the table of its states. */
  readonly kind?: string;
  readonly name?: string;
  readonly states?: string;
  /** The same as an entry for `define`. */
  readonly define?: string;
  readonly obstacles: readonly string[];
  /** For a machine, what would be read by a guess. Absent if nothing would. */
  readonly warnings?: readonly string[];
}

export interface ScanReport extends Report {
  readonly tables: readonly ScannedTable[];
}

export async function runScan(paths: readonly string[], cwd: string): Promise<ScanReport> {
  const reader = documentReader();
  const texts = new Map<string, string>();
  const tables: ScannedTable[][] = [];
  const findings: Finding[] = [];
  const taken = new Set<string>();
  for (const path of paths) {
    const file = nameOf(path, cwd);
    const read = readNamedFile(path, cwd, DOCUMENT_BYTES);
    if ('findings' in read) {
      findings.push(...read.findings);
      continue;
    }
    if (extname(path) !== '' && !isMarkdown(path))
      findings.push(
        finding('extension-unknown', wholeFile(file), `${file} is taken for Markdown`, EXTENSION_HELP),
      );
    texts.set(file, read.value.text);
    const document = await reader.read({ file, text: read.value.text }, 'blocks');
    findings.push(
      ...document.findings,
      ...document.blocks.flatMap(({ type, damage }) =>
        damage && type !== 'list' ? [describeDamage(file, damage)] : [],
      ),
    );
    tables.push(scanDocument(document, taken));
  }
  // A damaged table is only an error once it is declared.
  const report = reportOf(findings, {
    root: cwd,
    severity: { 'table-broken': 'warning' },
    recall: (file) => texts.get(file),
  });
  return { ...report, tables: tables.flat() };
}

export function scanDocument(document: Document, taken: Set<string>): ScannedTable[] {
  return proposeDeclarations(document, taken).map((proposal) => describe(document.file, proposal));
}

function flow(value: Mapping): string {
  return stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim();
}

function contentOf({ block, moves = [] }: Proposal): Pick<ScannedTable, 'form' | 'header' | 'rows'> {
  if (block.type !== 'table')
    return { form: block.type, header: ['From', 'To'], rows: moves.map(({ from, to }) => [from, to]) };
  const header = block.header.map(({ text }) => text);
  return { header, rows: block.rows.map(({ cells }) => header.map((_, index) => cells[index]?.text ?? '')) };
}

function describe(file: string, proposal: Proposal): ScannedTable {
  const { block, declaration, nth, obstacles, warnings } = proposal;
  const { heading, line } = block;
  const content = contentOf(proposal);
  if (!declaration) return { file, heading, line, ...content, obstacles };
  const layout = content.form && { layout: content.form === 'diagram' ? 'mermaid' : 'list' };
  const body = Object.keys(declaration).length > 1 ? flow(declaration) : stringify(declaration).trim();
  const define = flow({ ...declaration, ...layout, doc: file, heading, ...(nth !== undefined && { nth }) });
  const [kind = ''] = Object.keys(declaration);
  return {
    file,
    heading,
    line,
    ...content,
    kind,
    name: String(declaration[kind]),
    states: declaration.states?.toString(),
    declaration: commentIn(file, `normark ${body}`),
    define,
    obstacles,
    ...(warnings && { warnings }),
  };
}
