import * as assert from 'uvu/assert';
import { runRename } from '../../tools/project/runs/rename.js';
import { brief, scratch } from '../support/scratch.js';

export function table(header, ...rows) {
  return [header, header.replace(/(?:\\.|[^|])+/g, '-'), ...rows].map((row) => `| ${row} |\n`).join('');
}

export function mermaid(...lines) {
  return `\`\`\`mermaid\nstateDiagram-v2\n${lines.map((line) => `  ${line}\n`).join('')}\`\`\`\n`;
}

export function project(files) {
  return scratch({ 'normark.yaml': '', ...files });
}

export function rename({ root }, target, newName, options = {}) {
  return runRename({ cwd: root, cache: false, target, newName, ...options });
}

/** In these files, `«old»` must become the new name, `«old→new»` what it says, and nothing else may change. */
export async function assertRenames(target, newName, marked, options) {
  const files = typeof marked === 'string' ? { 'a.md': marked } : marked;
  const version = (pick) =>
    Object.fromEntries(
      Object.entries({ 'normark.yaml': '', ...files }).map(([path, text]) => [
        path,
        text.replace(/«([^»→]*)(?:→([^»]*))?»/g, (_, old, fresh = newName) => pick(old, fresh)),
      ]),
    );
  const folder = scratch(version((old) => old));
  const report = await rename(folder, target, newName, options);
  assert.equal(
    report.diagnostics.map(({ line, message }) => `${line}: ${message}`),
    [],
  );
  const tree = folder.tree();
  for (const [path, text] of Object.entries(version((_, fresh) => fresh))) assert.fixture(tree[path], text);
  assert.is(Object.keys(tree).length, Object.keys(version(String)).length);
  return report.plan;
}

/** Gives the findings of a rename that must leave every file as it is. */
export async function refusalOf(target, newName, files, options) {
  const folder = project(typeof files === 'string' ? { 'a.md': files } : files);
  const before = folder.tree();
  const { ok, diagnostics } = await rename(folder, target, newName, options);
  assert.equal([ok, folder.tree()], [false, before]);
  return brief(diagnostics);
}
