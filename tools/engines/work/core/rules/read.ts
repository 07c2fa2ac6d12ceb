import { DEPENDENCY_EFFECT_VALUES } from '../../../../../generated/spec/work-payload.js';
import { WORK_FACT_VALUES } from '../../../../../generated/spec/work-planning.js';
import type { Model } from '../../../../compile/model.js';
import { camelCase } from '../../../../compile/names.js';
import type { Finding, Place, Result } from '../../../../diagnostics/diagnostic.js';
import { quote, quoteAll, suggest } from '../../../../diagnostics/wording.js';
import { readScope } from '../../../scope/scope.js';
import { LONGEST_LEASE_MINUTES } from '../lease.js';
import { rulesOf } from './from-model.js';
import { findUnmetNeeds, invalidRules, withLaterRules } from './needs.js';
import { definitionOf, findMove, type Rules, WAIT_KINDS } from './rules.js';

/** A project's own rules, or why the engine cannot work with them. `folder` is where they are said to be. */
export function readRules(model: Model, folder: Place): Result<Rules> {
  const unmet = findUnmetNeeds(model, folder);
  if (unmet.length > 0) return { findings: unmet };
  const rules = rulesOf(model);
  const findings = [checkStates, checkMoves, checkReferences, checkDecisions, checkSettings].flatMap(
    (check) => check(rules),
  );
  return findings.length > 0 ? { findings } : { value: withLaterRules(rules) };
}

const placeOf = ({ model }: Rules, name: string): Place =>
  definitionOf(model, name, model.definitions.get(name)?.kind ?? 'table').place;

function checkStates(rules: Rules): Finding[] {
  const kindOf = (name: string): string => {
    const { isActive, isTerminal } = rules.states.get(name) ?? {};
    return (
      [isActive && 'active', isTerminal && 'terminal'].filter(Boolean).join(' and ') ||
      'neither active nor terminal'
    );
  };
  const wanted = {
    ready: kindOf(''),
    queued: kindOf(''),
    claimed: 'active',
    done: 'terminal',
    failed: 'terminal',
  };
  const wrong = [
    ...Object.entries(wanted).filter(([name, kind]) => kindOf(name) !== kind),
    ...[...rules.states.keys()]
      .filter((name) => kindOf(name) === 'active and terminal')
      .map((name) => [name, 'active or terminal']),
  ];
  return wrong.map(([name = '', kind]) =>
    invalidRules(
      placeOf(rules, 'WorkState'),
      `${quote(name)} is ${kindOf(name)}, but must be ${kind}`,
      'correct its Terminal and Groups cells.',
    ),
  );
}

function checkMoves(rules: Rules): Finding[] {
  const { transitions, place } = definitionOf(rules.model, 'WorkItem', 'machine');
  const faults = [
    ...(findMove(rules, 'ready', 'queued') && findMove(rules, 'queued', 'claimed')
      ? []
      : ['the moves from `ready` through `queued` to `claimed`']),
    ...['evidence', 'gate']
      .filter((column) => transitions.some(({ details }) => !(column in details)))
      .map((column) => `a column ${quote(column)}`),
  ];
  return [
    ...faults.map((what) =>
      invalidRules(place, `WorkItem lacks ${what}, which the work engine needs`, 'restore it.'),
    ),
    ...transitions
      .filter(({ guard }) => guard)
      .map(({ span }) =>
        invalidRules(
          { ...span, file: place.file },
          'the work engine cannot test a guard',
          'add a gate, and name it in the Gate column.',
        ),
      ),
    ...rules.moves
      .filter(({ from }) => rules.states.get(from)?.isTerminal)
      .map((move) =>
        invalidRules(
          move.place,
          `the terminal state ${quote(move.from)} has a move`,
          'remove the move, or make the state not terminal.',
        ),
      ),
  ];
}

function checkReferences(rules: Rules): Finding[] {
  const among = (
    place: Place,
    names: Iterable<string | undefined>,
    table: string,
    known: readonly string[],
  ): Finding[] =>
    [...names].flatMap((name) =>
      name === undefined || known.includes(name)
        ? []
        : invalidRules(place, `${quote(String(name))} is not in ${table}`, suggest(String(name), known)),
    );
  const [evidence, gates] = [[...rules.evidence.keys()], [...rules.gates.keys()]];
  return [
    ...rules.moves.flatMap((move) => [
      ...among(move.place, move.evidence, 'Evidence', evidence),
      ...among(move.place, move.gates, 'Gate', gates),
    ]),
    ...[...rules.reasons.values()].flatMap(({ place, fact, gate }) => [
      ...among(place, [fact], 'WorkFact', WORK_FACT_VALUES),
      ...among(place, [gate], 'Gate', gates),
    ]),
    ...[...rules.waits].flatMap(([state, wait]) => [
      ...among(placeOf(rules, 'WorkWait'), [state], 'WorkState', [...rules.states.keys()]),
      ...among(placeOf(rules, 'WorkWait'), [wait.kind], 'the kinds of waiting', WAIT_KINDS),
      ...among(placeOf(rules, 'WorkWait'), [wait.evidence], 'Evidence', evidence),
    ]),
    ...among(
      placeOf(rules, 'DependencyKind'),
      rules.effects.values(),
      'DependencyEffect',
      DEPENDENCY_EFFECT_VALUES,
    ),
    ...among(placeOf(rules, 'WorkClass'), rules.whenDeclared.values(), 'WorkReason', [
      ...rules.reasons.keys(),
    ]),
    ...among(
      placeOf(rules, 'EssentialField'),
      rules.essentialFields,
      'WorkPayload',
      rules.payload.fields.map(({ name }) => name),
    ),
    ...among(
      placeOf(rules, 'WorkClassifier'),
      inputsOf(rules, 'WorkClassifier'),
      'WorkFact',
      WORK_FACT_VALUES.map(camelCase),
    ),
    ...among(placeOf(rules, 'WorkRoute'), inputsOf(rules, 'WorkRoute'), 'what a route may ask', [
      'class',
      'held',
    ]),
  ];
}

function inputsOf({ model }: Rules, classifier: string): string[] {
  return definitionOf(model, classifier, 'classifier').inputs.map(({ property }) => property);
}

/** Every item must get a class and a lane. */
function checkDecisions(rules: Rules): Finding[] {
  const subsets = Array.from({ length: 2 ** WORK_FACT_VALUES.length }, (_, bits) =>
    WORK_FACT_VALUES.filter((_fact, index) => Math.floor(bits / 2 ** index) % 2 === 1),
  );
  const unclassed = subsets.find((facts) => !rules.whenDeclared.has(rules.classify(new Set(facts)) ?? ''));
  const unrouted = [...rules.whenDeclared.keys()].find((result) =>
    [true, false].some((isHeld) => !rules.lanes.has(rules.route(result, isHeld) ?? '')),
  );
  const gap = (table: string, what: string): Finding[] => [
    invalidRules(placeOf(rules, table), `${table} has no result for ${what}`, 'add a row.'),
  ];
  return [
    ...(unclassed ? gap('WorkClassifier', `an item with ${quoteAll(unclassed) || 'no facts'}`) : []),
    ...(unrouted ? gap('WorkRoute', quote(unrouted)) : []),
  ];
}

function checkSettings(rules: Rules): Finding[] {
  const surfaces = [...rules.sharedSurfaces, ...rules.protectedSurfaces].flatMap(({ name, place }) =>
    readScope({ allowed: [name] }).faults.map(({ message, help }) => invalidRules(place, message, help)),
  );
  if (
    [rules.leaseMinutes, rules.staleMinutes].every(
      (minutes) => minutes > 0 && minutes <= LONGEST_LEASE_MINUTES,
    )
  )
    return surfaces;
  return [
    ...surfaces,
    invalidRules(
      placeOf(rules, 'LeaseSetting'),
      'a lease setting is zero or less, or more than a year',
      'give it in minutes.',
    ),
  ];
}
