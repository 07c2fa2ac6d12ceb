import type * as Babel from '@babel/types';
import type { Constants } from '../constants.js';
import { orComputed, type Positioned, type Static } from '../static.js';
import { computedFault, Unreadable } from '../unreadable.js';
import { jsdocOf } from './jsdoc.js';
import { placeOf, type SourceModule, textOf } from './module.js';

/** What a name stands for: a constant's value, a type, or the type of a constant. */
export type Meaning = 'value' | 'type' | 'typeof';

/** A module, and the way to the things that it names. Each reader reaches the others through it. */
export interface Scope {
  readonly module: SourceModule;
  readonly constants: Constants;
  /** `typeof` while an expression is read for its type. */
  readonly meaning: Exclude<Meaning, 'type'>;
  /** Whether literals keep their types, as they do under `as const`. */
  readonly isConst: boolean;
  /** The earlier members of the enum that is being read. */
  readonly members?: ReadonlyMap<string, Static>;
  /** Reads a dotted name. Returns the steps that lie within its declaration. */
  resolve(
    steps: readonly string[],
    node: Babel.Node,
    meaning: Meaning,
  ): { value: Static; rest: readonly string[] };
  readExpression(node: Babel.Node, scope: Scope): Static;
  readType(node: Babel.Node, scope: Scope): Static;
}

export function positionOf({ module }: Scope, node: Babel.Node): Positioned {
  return { place: placeOf(module, node), ...jsdocOf(node) };
}

export function refuseComputed({ module }: Scope, node: Babel.Node): never {
  throw new Unreadable(computedFault(placeOf(module, node), textOf(module, node)));
}

/** Reads an expression that may be computed without spoiling what holds it. */
export function readPart(node: Babel.Node, scope: Scope): Static {
  return orComputed(placeOf(scope.module, node), () => scope.readExpression(node, scope));
}

/** `['a', 'b']` for `a.b`, in an expression or a type. */
export function stepsOf(node: Babel.Node): string[] | undefined {
  if (node.type === 'Identifier') return [node.name];
  const isMember = node.type === 'MemberExpression' && !node.computed;
  const [owner, last] =
    node.type === 'TSQualifiedName' ? [node.left, node.right] : isMember ? [node.object, node.property] : [];
  const steps = owner && stepsOf(owner);
  return steps && last?.type === 'Identifier' ? [...steps, last.name] : undefined;
}
