import { relative, sep } from 'node:path';
import type { Place } from '../diagnostics/diagnostic.js';
import type { Document } from '../markdown/document.js';
import type { Project } from '../project/load.js';
import type { Analysis } from './analysis.js';
import type { Point } from './editor-files.js';
import { isWithin } from './paths.js';

/** Where a request was made. */
export interface Cursor extends Point {
  readonly analysis: Analysis;
  /** As findings name it. */
  readonly file: string;
  /** Its real path from the project's root. */
  readonly real: string;
}

/** Of projects within each other, the innermost that reads the file answers. They are given in that order. */
export function cursorIn(analyses: readonly Analysis[], path: string, point: Point): Cursor | undefined {
  const around = analyses.filter(({ root }) => isWithin(path, root));
  const analysis = around.find(({ inputs }) => inputs.has(path)) ?? around[0];
  if (!analysis) return undefined;
  const real = relative(analysis.root, path).replaceAll(sep, '/');
  return { ...point, analysis, real, file: analysis.project?.sources.get(real)?.document.file ?? real };
}

/** A cursor just past a name is still on it. */
export function isOn({ file, line, column }: Cursor, place: Place): boolean {
  return (
    file === place.file &&
    line === place.line &&
    column >= place.column &&
    column <= place.column + place.length
  );
}

export function documentNamed({ sources, snapshot }: Project, file: string): Document | undefined {
  return sources.get(snapshot.resolve(file).real)?.document;
}
