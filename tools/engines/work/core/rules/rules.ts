import type { DependencyEffect } from '../../../../../generated/spec/work-payload.js';
import type { WorkReason } from '../../../../../generated/spec/work-planning.js';
import type { Definition, Model } from '../../../../compile/model.js';
import type { SchemaDefinition } from '../../../../compile/schema/definition.js';
import type { Value } from '../../../../data/source.js';
import type { Place } from '../../../../diagnostics/diagnostic.js';
import type { Scope } from '../../../scope/scope.js';
import type { ZoneIndex } from '../../../scope/zone-index.js';

export interface StateRule {
  readonly isTerminal: boolean;
  /** Whether someone holds a claim in it. */
  readonly isActive: boolean;
}

export interface WorkMove {
  readonly from: string;
  readonly to: string;
  /** The row's keys, and those of the state that it enters. */
  readonly evidence: readonly string[];
  readonly gates: readonly string[];
  readonly place: Place;
}

export interface ReasonRule {
  readonly rule: string;
  readonly fact?: string;
  readonly gate?: string;
  readonly place: Place;
}

export const WAIT_KINDS = ['question', 'blocker', 'review'] as const;

/** A state in which the holder waits for a person. */
export interface WaitRule {
  readonly kind: (typeof WAIT_KINDS)[number];
  /** The key of the evidence that says what for. */
  readonly evidence: string;
}

export interface Surface {
  readonly name: string;
  readonly scope: Scope;
  readonly place: Place;
}

/** The tables of `docs/spec/work-*.md`, as the engine consults them. */
export interface Rules {
  readonly model: Model;
  readonly hash: string;
  readonly payload: SchemaDefinition;
  /** Whether a payload needs neither tidying nor validation. */
  isClean(payload: Value): boolean;
  readonly essentialFields: readonly string[];
  readonly states: ReadonlyMap<string, StateRule>;
  readonly moves: readonly WorkMove[];
  /** For each state that can be claimed from, the moves that a claim makes. */
  readonly claimRoutes: ReadonlyMap<string, readonly WorkMove[]>;
  /** Meanings, by name. */
  readonly gates: ReadonlyMap<string, string>;
  readonly evidence: ReadonlyMap<string, string>;
  readonly isRunnable: ReadonlyMap<string, boolean>;
  readonly isGatedRisk: ReadonlyMap<string, boolean>;
  readonly effects: ReadonlyMap<string, DependencyEffect>;
  readonly reasons: ReadonlyMap<string, ReasonRule>;
  /** For each class, the reason that declaring it adds, if any. */
  readonly whenDeclared: ReadonlyMap<string, WorkReason | undefined>;
  readonly lanes: ReadonlyMap<string, { readonly title: string; readonly isClaimable: boolean }>;
  readonly sharedSurfaces: readonly Surface[];
  readonly protectedSurfaces: readonly Surface[];
  /** The zones of both kinds of surface. */
  readonly surfaceZones: ZoneIndex<Surface>;
  /** By state. */
  readonly waits: ReadonlyMap<string, WaitRule>;
  readonly leaseMinutes: number;
  readonly staleMinutes: number;
  readonly trustedAssociations: readonly string[];
  readonly commonBranches: readonly string[];
  classify(facts: ReadonlySet<string>): string | undefined;
  route(result: string, isHeld: boolean): string | undefined;
}

export function findMove({ moves }: Pick<Rules, 'moves'>, from: string, to: string): WorkMove | undefined {
  return moves.find((move) => move.from === from && move.to === to);
}

export function definitionOf<Kind extends Definition['kind']>(
  model: Model,
  name: string,
  kind: Kind,
): Extract<Definition, { kind: Kind }> {
  const definition = model.definitions.get(name);
  if (definition?.kind !== kind) throw new Error(`${name} is not a ${kind}`);
  return definition as Extract<Definition, { kind: Kind }>;
}
