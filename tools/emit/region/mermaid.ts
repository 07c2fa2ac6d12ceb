import { readLabel } from '../../compile/machine/diagram/label.js';

interface Cause {
  readonly event?: string;
  readonly guard?: string;
}

export interface Diagram {
  readonly states: readonly string[];
  readonly initial: readonly string[];
  readonly terminal: readonly string[];
  readonly moves: readonly (Cause & { readonly from: string; readonly to: string })[];
  readonly creations?: readonly (Cause & { readonly state: string })[];
  readonly endings?: readonly (Cause & { readonly state: string })[];
}

/** Mermaid's lexer takes some of these for keywords even at the start of a longer word, or in the middle of a line. */
const KEYWORD =
  /^(?:state|note|class|style|click|href|default|scale|hide|end|as$|acc(?:title|descr)|root|s\d+$)|direction|^(?:tb|bt|lr|rl)/i;

export function escapeLabel(text: string): string {
  const entity = (character: string): string => `#${character.codePointAt(0)};`;
  return text
    .replace(/\s+/g, ' ')
    .replace(
      /[^\p{L}\p{M}\p{N} ,'?/_.-]|(?<![\p{L}\p{N}])[_.-]|[_.-](?![\p{L}\p{N}])|d(?=irection)|s(?=tyle)|c(?=lassDef)/giu,
      entity,
    );
}

export function stateDiagram({ states, initial, terminal, moves, creations, endings }: Diagram): string {
  const isPlain = (state: string): boolean =>
    /^[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)*$/.test(state) && !KEYWORD.test(state);
  const ids = new Map(states.map((state, index) => [state, isPlain(state) ? state : `s${index + 1}`]));
  const connected = new Set([...initial, ...terminal, ...moves.flatMap(({ from, to }) => [from, to])]);
  const edges = new Map<string, Cause[]>();
  for (const move of moves) {
    const edge = `${ids.get(move.from)} --> ${ids.get(move.to)}`;
    edges.set(edge, [...(edges.get(edge) ?? []), move]);
  }
  const causesOf = (state: string, all: Diagram['creations'] = []): Cause[] =>
    all.filter((cause) => cause.state === state);
  const lines = [
    ...states
      .filter((state) => !isPlain(state) || !connected.has(state))
      .map((state) => `state "${escapeLabel(state) || '#32;'}" as ${ids.get(state)}`),
    ...initial.flatMap((state) => arrowsOf(`[*] --> ${ids.get(state)}`, causesOf(state, creations))),
    ...[...edges].flatMap(([edge, causes]) => arrowsOf(edge, causes)),
    ...terminal.flatMap((state) => arrowsOf(`${ids.get(state)} --> [*]`, causesOf(state, endings))),
  ];
  return ['stateDiagram-v2', ...lines.map((line) => `  ${line}`)].join('\n');
}

/** One arrow for all the events between two states, where a reader can tell them apart again. */
function arrowsOf(edge: string, causes: readonly Cause[]): string[] {
  const labels = [...new Set(causes.map(labelOf))];
  const joined = labels.join(', ');
  const written = readLabel(joined).length === labels.length || labels.length === 0 ? [joined] : labels;
  return written.map((label) => (label === '' ? edge : `${edge}: ${label}`));
}

function labelOf({ event, guard }: Cause): string {
  const label = [event && escapeLabel(event), guard && `[${escapeLabel(guard)}]`].filter(Boolean).join(' ');
  return readLabel(label).length > 1 ? label.replaceAll(',', '#44;') : label;
}
