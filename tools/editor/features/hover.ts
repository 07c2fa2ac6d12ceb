import { type Hover, MarkupKind } from 'vscode-languageserver';
import type { MachineDefinition } from '../../compile/machine/definition.js';
import { type Definition, machinesUsing, ownerOf } from '../../compile/model.js';
import type { Occurrence } from '../../compile/occurrences.js';
import { cite } from '../../diagnostics/wording.js';
import { codeSpan, escapeText } from '../../emit/markdown-text.js';
import type { Project } from '../../project/load.js';
import { type Cursor, documentNamed } from '../cursor.js';
import { blockAround, definitionNamed, membersOf } from '../definitions.js';
import { memberPathOf, nameAt } from './names.js';

const MOST_NAMES = 30;

export async function hover(cursor: Cursor): Promise<Hover | undefined> {
  const named = await nameAt(cursor);
  if (!named?.origin) return undefined;
  const { project, origin, occurrence } = named;
  const paragraphs = describe(origin, project).filter((paragraph) => paragraph !== '');
  return {
    contents: { kind: MarkupKind.Markdown, value: paragraphs.join('\n\n') },
    range: cursor.analysis.locationOf(occurrence.place).range,
  };
}

function describe(origin: Occurrence, project: Project): string[] {
  const { definition, member, category, place } = origin;
  if (member === undefined) return describeDefinition(origin, project);
  if (!category) return describeMember(origin, project);
  const machine = category === 'event' ? definitionNamed(definition, project.model) : undefined;
  const moves =
    machine?.kind === 'machine' ? machine.transitions.filter(({ event }) => event === member) : [];
  return [
    `${category} ${code(member)} in ${code(definition)} (${escapeText(cite(place))})`,
    listed(moves.map(({ from, to }) => `${from} → ${to}`)),
  ];
}

function describeDefinition({ definition: name, place }: Occurrence, { model }: Project): string[] {
  const definition = definitionNamed(name, model);
  const title = `${model.declared.get(name)} ${code(name)} (${escapeText(cite(definition?.place ?? place))})`;
  return [title, definition ? listed(namesIn(definition)) : ''];
}

function namesIn(definition: Definition): string[] {
  if (definition.kind !== 'classifier') return membersOf(definition).map(({ name }) => name);
  return [...new Set(definition.rules.map(({ result }) => String(result)))];
}

function describeMember(origin: Occurrence, project: Project): string[] {
  const { definition, member = '', place } = origin;
  const machines = [definition, ...machinesUsing([definition], project.model)]
    .flatMap((name) => project.model.definitions.get(name) ?? [])
    .filter((one) => one.kind === 'machine')
    .filter((machine) => ownerOf(machine) === definition);
  // A machine's own state is defined by its first move, whose row says nothing of the state.
  const hasRow = project.model.declared.get(definition) !== 'machine';
  return [
    `${code(memberPathOf(origin) ?? '')} in ${code(definition)} (${escapeText(cite(place))})`,
    hasRow ? describeRow(origin, project) : '',
    ...machines.map((machine) => describeMoves(member, machine)),
  ];
}

/** The other cells of its row under their headers, or its item in a list. */
function describeRow(origin: Occurrence, project: Project): string {
  const { place } = origin;
  const member = memberPathOf(origin);
  const document = documentNamed(project, place.file);
  const block = document && blockAround(document, place.line);
  if (block?.type === 'list') {
    const item = block.items.find(({ line }) => line === place.line);
    return item && item.text !== member ? escapeText(item.text) : '';
  }
  if (block?.type !== 'table') return '';
  const cells = block.rows.find(({ line }) => line === place.line)?.cells ?? [];
  return cells
    .flatMap(({ text }, index) =>
      text === '' || text === member
        ? []
        : `- ${escapeText(block.header[index]?.text ?? '')}: ${escapeText(text)}`,
    )
    .join('\n');
}

function describeMoves(state: string, { name, initial, terminal, transitions }: MachineDefinition): string {
  const sources = new Set(transitions.filter(({ to }) => to === state).map(({ from }) => from));
  const targets = new Set(transitions.filter(({ from }) => from === state).map(({ to }) => to));
  const facts = [
    initial.includes(state) && 'is initial',
    terminal.includes(state) && 'is terminal',
    sources.size > 0 && `comes from ${listed([...sources])}`,
    targets.size > 0 && `leads to ${listed([...targets])}`,
  ].filter(Boolean);
  return facts.length > 0 ? `In ${code(name)} it ${facts.join('; it ')}.` : '';
}

function listed(names: readonly string[]): string {
  const shown = names.slice(0, MOST_NAMES).map(code).join(', ');
  return names.length > MOST_NAMES ? `${shown} and ${names.length - MOST_NAMES} more` : shown;
}

function code(text: string): string {
  return codeSpan(text, false);
}
