import type { DependencyEffect } from '../../../../../generated/spec/work-payload.js';
import type { WorkReason } from '../../../../../generated/spec/work-planning.js';
import { matches } from '../../../../compile/classifier/analysis.js';
import type { ClassifierDefinition } from '../../../../compile/classifier/definition.js';
import type { Scalar } from '../../../../compile/definition.js';
import type { Model } from '../../../../compile/model.js';
import { camelCase } from '../../../../compile/names.js';
import { isList, type Mapping, type Value } from '../../../../data/source.js';
import type { Place } from '../../../../diagnostics/diagnostic.js';
import { readScope } from '../../../scope/scope.js';
import { ZoneIndex } from '../../../scope/zone-index.js';
import { hashOf } from '../hash.js';
import { cleanTestOf } from '../payload/clean.js';
import {
  definitionOf,
  findMove,
  type Rules,
  type StateRule,
  type Surface,
  type WaitRule,
  type WorkMove,
} from './rules.js';

/** For a model that has all that `needs.ts` lists. */
export function rulesOf(model: Model): Rules {
  const column = <Cell>(table: string, read: (row: Mapping, place: Place) => Cell): Map<string, Cell> =>
    new Map(rowsOf(model, table).map(({ name, row, place }) => [name, read(row, place)]));
  const namesIn = (list: string): string[] =>
    definitionOf(model, list, 'list').members.map(({ name }) => name);
  const surfaces = (table: string): Surface[] =>
    rowsOf(model, table).map(({ name, place }) => ({
      name,
      place,
      scope: readScope({ allowed: [name] }).scope,
    }));
  const [sharedSurfaces, protectedSurfaces] = [surfaces('SharedSurface'), surfaces('ProtectedSurface')];
  const minutes = column('LeaseSetting', (row) => Number(row.minutes));
  const [classifier, route] = [
    definitionOf(model, 'WorkClassifier', 'classifier'),
    definitionOf(model, 'WorkRoute', 'classifier'),
  ];
  const [states, moves] = [statesOf(model), movesOf(model)];
  const payload = definitionOf(model, 'WorkPayload', 'schema');
  return {
    model,
    // What a replay may check a receipt against; rewording a meaning leaves it as it is.
    hash: hashOf([
      [...states].map(([name, state]) => ({ name, ...state })),
      moves.map(({ place: _, ...move }) => move),
    ]),
    payload,
    isClean: cleanTestOf(payload, model),
    essentialFields: namesIn('EssentialField'),
    states,
    moves,
    claimRoutes: claimRoutesOf(moves),
    gates: column('Gate', (row) => String(row.meaning)),
    evidence: column('Evidence', (row) => String(row.meaning)),
    isRunnable: column('ExecutionSurface', (row) => row.runnable === true),
    isGatedRisk: column('WorkRisk', (row) => row.gated === true),
    effects: column('DependencyKind', (row) => row.effect as DependencyEffect),
    reasons: column('WorkReason', (row, place) => ({
      rule: String(row.rule),
      fact: wordsIn(row.fact)[0],
      gate: wordsIn(row.gate).find((gate) => gate !== 'never'),
      place,
    })),
    whenDeclared: column('WorkClass', (row) => wordsIn(row.whenDeclared)[0] as WorkReason | undefined),
    lanes: column('WorkLane', (row) => ({ title: String(row.title), isClaimable: row.claimable === true })),
    sharedSurfaces,
    protectedSurfaces,
    surfaceZones: indexOf([...sharedSurfaces, ...protectedSurfaces]),
    waits: model.definitions.has('WorkWait')
      ? column('WorkWait', (row) => ({ kind: row.kind as WaitRule['kind'], evidence: String(row.evidence) }))
      : new Map(),
    leaseMinutes: minutes.get('lease') ?? 0,
    staleMinutes: minutes.get('stale-after') ?? 0,
    commonBranches: namesIn('CommonBranch'),
    trustedAssociations: namesIn('TrustedAssociation').map((name) => name.toUpperCase()),
    classify: (facts) => decide(classifier, (input) => [...facts].some((fact) => camelCase(fact) === input)),
    route: (result, isHeld) => decide(route, (input) => (input === 'held' ? isHeld : result)),
  };
}

function rowsOf(model: Model, table: string): { name: string; row: Mapping; place: Place }[] {
  const { columns, members, place } = definitionOf(model, table, 'table');
  return members.map(({ name, values, span }) => ({
    name,
    row: Object.fromEntries(columns.map(({ property }, index) => [property, values[index] ?? null])),
    place: { ...span, file: place.file },
  }));
}

/** The names in a cell, whether its column is typed or is only text. */
function wordsIn(cell: Value | undefined): string[] {
  if (isList(cell)) return cell.map(String);
  return String(cell ?? '')
    .split(/[,;\n]/)
    .map((word) => word.trim())
    .filter((word) => !/^[-–—]?$/.test(word));
}

function statesOf(model: Model): Map<string, StateRule> {
  const { members, terminal } = definitionOf(model, 'WorkItem', 'machine');
  const active = rowsOf(model, 'WorkState').filter(({ row }) => wordsIn(row.groups).includes('active'));
  return new Map(
    members.map(({ name }) => [
      name,
      { isTerminal: terminal.includes(name), isActive: active.some((state) => state.name === name) },
    ]),
  );
}

/** Where several rows give one move, it needs what each of them needs. */
function movesOf(model: Model): WorkMove[] {
  const { transitions, place } = definitionOf(model, 'WorkItem', 'machine');
  const entering = new Map(rowsOf(model, 'WorkState').map(({ name, row }) => [name, wordsIn(row.evidence)]));
  const moves = new Map<string, WorkMove>();
  for (const { from, to, details, span } of transitions) {
    const earlier = moves.get(`${from}\n${to}`);
    const evidence = [
      ...(earlier?.evidence ?? []),
      ...wordsIn(details.evidence),
      ...(entering.get(to) ?? []),
    ];
    const gates = [...(earlier?.gates ?? []), ...wordsIn(details.gate)].filter((gate) => gate !== 'never');
    moves.set(`${from}\n${to}`, {
      from,
      to,
      evidence: [...new Set(evidence)],
      gates: [...new Set(gates)],
      place: { ...span, file: place.file },
    });
  }
  return [...moves.values()];
}

function indexOf(surfaces: readonly Surface[]): ZoneIndex<Surface> {
  const index = new ZoneIndex<Surface>();
  for (const surface of surfaces) for (const zone of surface.scope.zones) index.add(zone, surface);
  return index;
}

function claimRoutesOf(moves: readonly WorkMove[]): Map<string, WorkMove[]> {
  const claim = findMove({ moves }, 'queued', 'claimed');
  const routes = new Map<string, WorkMove[]>();
  for (const move of moves) if (claim && move.to === 'queued') routes.set(move.from, [move, claim]);
  for (const move of moves) if (move.to === 'claimed') routes.set(move.from, [move]);
  return routes;
}

function decide(
  { inputs, rules }: ClassifierDefinition,
  valueFor: (input: string) => Scalar,
): string | undefined {
  const sample = inputs.map(({ property }) => valueFor(property));
  return rules.find((rule) => matches(rule, sample))?.result.toString();
}
