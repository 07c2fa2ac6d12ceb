import { type Finding, finding } from '../diagnostics/diagnostic.js';
import type { Document } from '../markdown/document.js';

export function findUnregistered(documents: readonly Document[], mirrored: ReadonlySet<Document>): Finding[] {
  return documents.flatMap((document) => {
    if (!document.corpusVisible?.value || mirrored.has(document)) return [];
    const place = { ...document.corpusVisible.span, file: document.file };
    const help = "add it to a pack's `include`, or set `corpus_visible: false`.";
    return [
      finding(
        'pack-unregistered',
        place,
        `${document.file} is corpus-visible, but no pack includes it`,
        help,
      ),
    ];
  });
}
