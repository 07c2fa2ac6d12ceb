import { once } from '../data/memory.js';
import { finding } from '../diagnostics/diagnostic.js';
import { type Output, type Planned, plannedAmong } from '../emit/output.js';
import { indexOf } from '../emit/pack/pack.js';
import { fillRegions } from '../emit/region/fill.js';
import { isParsed, type Sources } from '../emit/region/subject.js';
import { addressOf } from '../source/exports.js';
import type { Project } from './load.js';
import type { Source } from './source.js';
import { openCode, sourceFiles } from './source-files.js';

type Filled = ReturnType<typeof fillRegions>;

/** Says what the regions of one of the `hosts` should hold. No parser is loaded for a page that is remembered. */
export function regionFiller(
  project: Project,
  hosts: readonly Source[],
  code: readonly Output[],
): (host: Source) => Filled | Promise<Filled> {
  const { snapshot, model, packs, memory } = project;
  const planned = plannedAmong(code, 'module', memory);
  const files = sourceFiles(snapshot, planned);
  const reader = once(() => openCode(files, hosts.flatMap(parsedFilesOf)));
  const isRewritten = (file: string): boolean => isRewrittenLater(file, project, hosts, planned);
  const askIfRewritten = memory.topic('rewritten', (file) => String(isRewritten(file)));
  const askForPack = memory.topic('pack', (name) => {
    const pack = packs.find((one) => one.name === name);
    return (pack && memory.fingerprintOf(indexOf(pack, '.'))) ?? '';
  });
  const readFile: Sources['readFile'] = (file, at) => {
    askIfRewritten(file);
    if (!isRewritten(file)) return files.read(file, at);
    const message = `${file} is itself rewritten from regions or documents, so one run could not settle it`;
    return { findings: [finding('region-invalid', at(), message, 'show its source instead.')] };
  };
  const fill = async (host: Source): Promise<Filled> => {
    memory.dependOn(host.document.file);
    namedIn(host).forEach(askForPack);
    return fillRegions(host, { model, packs, readFile, reader: await reader() });
  };
  return (host) => memory.asyncStep(['regions', host.document.file], () => fill(host), host.real);
}

function namedIn({ document }: Source): string[] {
  return document.regions.map(({ value }) => String(value.region));
}

function parsedFilesOf(host: Source): string[] {
  return namedIn(host)
    .filter(isParsed)
    .map((source) => addressOf(source).file);
}

function isRewrittenLater(
  file: string,
  { snapshot, ownership, packs }: Project,
  hosts: readonly Source[],
  planned: Planned,
): boolean {
  const { real } = snapshot.resolve(file);
  const isInPack = packs.some(({ out }) => file.startsWith(`${out}/`)) && ownership.isOutput(file);
  return (
    (!planned(file) && (ownership.listed.has(file) || isInPack)) || hosts.some((host) => host.real === real)
  );
}
