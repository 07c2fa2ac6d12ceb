import type { Place } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import type { CodeMachine, CodeMove } from './code-machine.js';
import { childrenOf, entriesOf, literalOf, needed, type Static, valueAt } from './static.js';
import { refuse } from './unreadable.js';

interface StateNode {
  readonly key: string;
  readonly place: Place;
  readonly config: Static;
  readonly parent?: StateNode;
  readonly children: StateNode[];
}

/** One way out of a state, as it is written. */
interface Handler {
  readonly owner: StateNode;
  readonly event?: string;
  readonly config: Static;
}

/** An XState configuration. */
export function isStatechart(value: Static): boolean {
  const states = valueAt(value, 'states');
  return states?.shape === 'object' && valueAt(value, 'initial', 'type') !== undefined;
}

/** Nested states are flattened: a move into one goes to its initial child, and a move out of one leaves every child. */
export function readStatechart(config: Static): CodeMachine {
  const root = nodeOf('', config.place, config);
  const all = withDescendants(root);
  const leaves = all.filter(({ children, parent }) => parent && children.length === 0);
  const nameOf = (node: StateNode): string =>
    leaves.some((other) => other !== node && other.key === node.key) ? pathOf(node) : node.key;
  const moves = leaves.flatMap((leaf) =>
    handlersFor(leaf).flatMap(({ owner, event, config: handler }): CodeMove[] => {
      const target = needed(handler).shape === 'object' ? valueAt(handler, 'target') : handler;
      // A handler without a target acts, and stays.
      const targets = target?.shape === 'list' ? target.items : target ? [target] : [];
      return targets.map((one) => ({
        from: nameOf(leaf),
        to: nameOf(initialLeafOf(findTarget(one, owner, all))),
        event,
        place: one.place,
      }));
    }),
  );
  return { states: leaves.map((leaf) => ({ name: nameOf(leaf), place: leaf.place })), moves };
}

function nodeOf(key: string, place: Place, config: Static, parent?: StateNode): StateNode {
  const type = literalOf(valueAt(needed(config), 'type'));
  if (type === 'parallel' || type === 'history')
    refuse(
      place,
      `a ${type} state has no plain moves to compare`,
      'name a part that has none, as in `FILE#machine.states.NAME`.',
    );
  const node: StateNode = { key, place, config, parent, children: [] };
  for (const child of entriesAt(config, 'states'))
    node.children.push(nodeOf(child.key, child.place, child.value, node));
  return node;
}

function entriesAt(config: Static, key: string): NonNullable<ReturnType<typeof entriesOf>> {
  const value = valueAt(config, key);
  if (!value) return [];
  return (
    entriesOf(needed(value)) ?? refuse(value.place, `${quote(key)} is not an object`, 'write it as one.')
  );
}

function withDescendants(node: StateNode): StateNode[] {
  return [node, ...node.children.flatMap(withDescendants)];
}

function pathOf({ key, parent }: StateNode): string {
  return parent?.parent ? `${pathOf(parent)}.${key}` : key;
}

function alternativesOf(value: Static | undefined): readonly Static[] {
  return value?.shape === 'list' ? childrenOf(value) : value ? [value] : [];
}

/** Its own handlers and its ancestors'. One without a guard keeps its event from those further out. */
function handlersFor(leaf: StateNode): Handler[] {
  const isFinal = literalOf(valueAt(leaf.config, 'type')) === 'final';
  if (isFinal && !leaf.parent?.parent) return [];
  const handlers: Handler[] = [];
  const taken = new Set<string | undefined>();
  for (let owner: StateNode | undefined = leaf; owner; owner = owner.parent) {
    const own = handlersOf(owner, isFinal && owner === leaf.parent).filter(({ event }) => !taken.has(event));
    handlers.push(...own);
    for (const { event, config } of own)
      if (event !== undefined && !valueAt(config, 'guard', 'cond')) taken.add(event);
  }
  return handlers;
}

function handlersOf(owner: StateNode, isDone: boolean): Handler[] {
  const { config } = owner;
  const invoked = alternativesOf(valueAt(config, 'invoke')).map(needed);
  const unnamed = [
    valueAt(config, 'always'),
    isDone ? valueAt(config, 'onDone') : undefined,
    ...entriesAt(config, 'after').map(({ value }) => value),
    ...invoked.flatMap((one) => [valueAt(one, 'onDone'), valueAt(one, 'onError')]),
  ];
  return [
    ...entriesAt(config, 'on').flatMap(({ key, value }) =>
      alternativesOf(value).map((one) => ({ owner, event: key || undefined, config: one })),
    ),
    ...unnamed.flatMap(alternativesOf).map((one) => ({ owner, config: one })),
  ];
}

/** `sibling`, `sibling.child`, `.child` or `#id.child`. */
function findTarget(target: Static, owner: StateNode, all: readonly StateNode[]): StateNode {
  const written = String(literalOf(needed(target)));
  const [first = '', ...rest] = written.split('.');
  const childOf = (node: StateNode | undefined, key: string): StateNode | undefined =>
    node?.children.find((child) => child.key === key);
  const start = first.startsWith('#')
    ? all.find(({ config }) => literalOf(valueAt(config, 'id')) === first.slice(1))
    : first === ''
      ? owner
      : childOf(owner.parent ?? owner, first);
  return (
    rest.reduce(childOf, start) ??
    refuse(target.place, `the machine has no state ${quote(written)}`, 'correct the target.')
  );
}

function initialLeafOf(node: StateNode): StateNode {
  if (node.children.length === 0) return node;
  const initial = valueAt(node.config, 'initial');
  const key = literalOf(valueAt(initial, 'target') ?? initial);
  const child = node.children.find((one) => one.key === key);
  return child
    ? initialLeafOf(child)
    : refuse(
        node.place,
        `${quote(node.key)} has no initial state that can be read`,
        'name one with `initial`.',
      );
}
