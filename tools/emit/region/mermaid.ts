export interface Diagram {
  readonly states: readonly string[];
  readonly initial: readonly string[];
  readonly terminal: readonly string[];
  readonly moves: readonly {
    readonly from: string;
    readonly to: string;
    readonly event?: string;
    readonly guard?: string;
  }[];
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

export function stateDiagram({ states, initial, terminal, moves }: Diagram): string {
  const isPlain = (state: string): boolean =>
    /^[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)*$/.test(state) && !KEYWORD.test(state);
  const ids = new Map(states.map((state, index) => [state, isPlain(state) ? state : `s${index + 1}`]));
  const connected = new Set([...initial, ...terminal, ...moves.flatMap(({ from, to }) => [from, to])]);
  const labels = new Map<string, string[]>();
  for (const { from, to, event, guard } of moves) {
    const edge = `${ids.get(from)} --> ${ids.get(to)}`;
    const label = [event, guard && `[${guard}]`].filter(Boolean).join(' ');
    labels.set(edge, [...(labels.get(edge) ?? []), ...(label === '' ? [] : [label])]);
  }
  const lines = [
    ...states
      .filter((state) => !isPlain(state) || !connected.has(state))
      .map((state) => `state "${escapeLabel(state) || '#32;'}" as ${ids.get(state)}`),
    ...initial.map((state) => `[*] --> ${ids.get(state)}`),
    ...[...labels].map(([edge, texts]) =>
      texts.length > 0 ? `${edge}: ${escapeLabel([...new Set(texts)].join(', '))}` : edge,
    ),
    ...terminal.map((state) => `${ids.get(state)} --> [*]`),
  ];
  return ['stateDiagram-v2', ...lines.map((line) => `  ${line}`)].join('\n');
}
