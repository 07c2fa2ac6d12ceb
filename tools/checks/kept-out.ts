import type { CompiledModel } from '../compile/model.js';
import { projectPath } from '../compile/project-path.js';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import type { Pack } from '../emit/pack/pack.js';

/** Regions through which a pack mirrors text of a page that has `corpus_visible: false`. */
export function findKeptOutText(
  packs: readonly Pack[],
  { summaries }: CompiledModel,
  isKeptOut: (file: string) => boolean,
): Finding[] {
  const mirrored = new Set(packs.flatMap(({ entries }) => entries.map(({ document }) => document)));
  const homes = new Map(summaries.map(({ name, file }) => [name, file]));
  return [...mirrored].flatMap(({ file, regions }) =>
    regions.flatMap((region) => {
      const source = String(region.value.region);
      const page = homes.get(source) ?? projectPath(source);
      if (!isKeptOut(page)) return [];
      const message = `this region brings text from ${page} into a pack, although that page has \`corpus_visible: false\``;
      const help = 'remove the region, move what it shows to a visible page, or keep this page out too.';
      return finding('pack-shows-hidden', { ...region, file }, message, help);
    }),
  );
}
