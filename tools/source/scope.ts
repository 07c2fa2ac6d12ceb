import type * as Babel from '@babel/types';
import { quote } from '../diagnostics/wording.js';
import { commentOf, fail, placeOf, type SourceModule, textOf } from './module.js';
import type { Static } from './static.js';

export type Namespace = 'value' | 'type';

/** A module, and the way to the things that it names. */
export interface Scope {
  readonly module: SourceModule;
  resolve(name: Babel.Identifier, namespace: Namespace): Static;
  /** Counts work, so that constants which double each other cannot exhaust the memory. */
  spend(amount: number, node: Babel.Node): void;
}

export function positionOf({ module }: Scope, node: Babel.Node): Pick<Static, 'place' | 'comment'> {
  return { place: placeOf(module, node), comment: commentOf(node) };
}

export function refuseComputed({ module }: Scope, node: Babel.Node): never {
  const help = 'normark never runs code: write literals, or refer to constants that are made of them.';
  return fail(module, node, `${quote(textOf(module, node))} is computed`, help);
}
