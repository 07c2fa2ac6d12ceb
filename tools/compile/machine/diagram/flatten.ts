import { groupBy } from '../../../data/group.js';
import { quote } from '../../../diagnostics/wording.js';
import { type Drawing, type DrawnArrow, type DrawnNode, isWithin, type ReportInDiagram } from './drawing.js';

/** A way between two plain states. An end that is absent is the start or the end of the whole machine. */
export interface Route {
  readonly from?: DrawnNode;
  readonly to?: DrawnNode;
  /** The arrow that leaves `from`, then those that lead on through choices and into composite states. */
  readonly arrows: readonly DrawnArrow[];
}

interface Flattening {
  readonly leaving: ReadonlyMap<DrawnNode | undefined, readonly DrawnArrow[]>;
  /** The arrows from `[*]`, by the composite state that they are in. */
  readonly starting: ReadonlyMap<DrawnNode | undefined, readonly DrawnArrow[]>;
  readonly followed: Set<DrawnArrow>;
  readonly refused: Set<DrawnArrow>;
  readonly report: ReportInDiagram;
  stepsLeft: number;
}

const MOST_STEPS = 200_000;
const LONGEST_ROUTE = 100;

export function isPlain({ isChoice, children }: DrawnNode): boolean {
  return !isChoice && children.length === 0;
}

/** Dissolves composite states and choices. */
export function flatten({ arrows }: Drawing, report: ReportInDiagram): Route[] {
  const flattening: Flattening = {
    leaving: groupBy(arrows, ({ from }) => from),
    starting: groupBy(
      arrows.filter(({ from }) => !from),
      ({ scope }) => scope,
    ),
    followed: new Set(),
    refused: new Set(),
    report,
    stepsLeft: MOST_STEPS,
  };
  const routes = arrows.flatMap((arrow) => {
    warnOfMoveToChild(arrow, report);
    const sources = sourcesOf(arrow, flattening);
    const onward = sources.length > 0 ? follow([arrow], flattening) : [];
    return sources.flatMap((from) => onward.map((route) => ({ ...route, from })));
  });
  for (const arrow of arrows) {
    if (!arrow.from?.isChoice || flattening.followed.has(arrow) || flattening.refused.size > 0) continue;
    const message = `no state leads to the choice ${quote(arrow.from.id.text)}`;
    refuse(arrow, message, 'add a move into it, or remove it.', flattening);
  }
  return routes;
}

function refuse(arrow: DrawnArrow, message: string, help: string, { refused, report }: Flattening): [] {
  if (!refused.has(arrow)) report('diagram-unreadable', arrow.range, message, help);
  refused.add(arrow);
  return [];
}

function statesIn(node: DrawnNode): DrawnNode[] {
  return isPlain(node) ? [node] : node.children.flatMap(statesIn);
}

function sourcesOf({ from, to, scope }: DrawnArrow, flattening: Flattening): (DrawnNode | undefined)[] {
  if (!from) return scope ? [] : [undefined];
  return to ? statesIn(from) : lastStatesIn(from, flattening);
}

/** Where a composite state ends: at the children that lead to its own `[*]` or, if none does, at any. */
function lastStatesIn(node: DrawnNode, flattening: Flattening): DrawnNode[] {
  const last = node.children.filter((child) => flattening.leaving.get(child)?.some(({ to }) => !to));
  const states = last.flatMap((child) => lastStatesIn(child, flattening));
  return states.length > 0 ? states : statesIn(node);
}

function follow(arrows: readonly DrawnArrow[], flattening: Flattening): Route[] {
  const arrow = arrows.at(-1);
  if (!arrow || flattening.stepsLeft < 0) return [];
  flattening.followed.add(arrow);
  flattening.stepsLeft -= 1;
  if (flattening.stepsLeft < 0 || arrows.length > LONGEST_ROUTE)
    return refuse(arrow, 'the choices here multiply to too many moves', 'split the diagram.', flattening);
  const { to } = arrow;
  if (to && isPlain(to)) return [{ to, arrows }];
  if (!to && !hasExit(arrow.scope, flattening)) return [{ arrows }];
  // The arrows that leave a composite state already leave each child, so its own end adds nothing to them.
  if (!to && !arrow.from?.isChoice) return [];
  const onward = onwardFrom(arrow, flattening);
  if (onward.some((next) => arrows.includes(next)))
    return refuse(arrow, 'this move goes round without reaching a state', 'lead it to a state.', flattening);
  return onward.flatMap((next) => follow([...arrows, next], flattening));
}

function hasExit(composite: DrawnNode | undefined, flattening: Flattening): boolean {
  return (
    composite !== undefined && (flattening.leaving.has(composite) || hasExit(composite.parent, flattening))
  );
}

function onwardFrom(arrow: DrawnArrow, flattening: Flattening): readonly DrawnArrow[] {
  const { leaving, starting } = flattening;
  const { to, scope } = arrow;
  const onward = to ? (to.isChoice ? leaving : starting).get(to) : leaving.get(scope);
  if (onward) return onward;
  const name = quote((to ?? scope)?.id.text ?? '');
  if (!to || to.isChoice) return refuse(arrow, `no move leaves ${name}`, 'add one.', flattening);
  const help = `add \`[*] --> ${to.children[0]?.id.text}\` inside it, or lead this move to one of its states.`;
  return refuse(arrow, `${name} has no initial state for this move to enter`, help, flattening);
}

/** Most likely the target was meant to stand outside, and a line inside the braces drew it in. */
function warnOfMoveToChild({ from, to, range }: DrawnArrow, report: ReportInDiagram): void {
  if (!from || !to || from === to || !isWithin(to, from)) return;
  const [outer, inner] = [quote(from.id.text), quote(to.id.text)];
  const message = `${inner} is drawn inside ${outer}, so every move that leaves ${outer} leaves it too`;
  const help = `if it stands outside, name it only outside the braces; if not, write this move from each state.`;
  report('diagram-assumed', range, message, help);
}
