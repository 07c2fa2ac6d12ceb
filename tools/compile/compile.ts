import { type Memory, NO_MEMORY, onceForEach } from '../data/memory.js';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { compareText } from '../diagnostics/order.js';
import { commentIn } from '../markdown/dialect.js';
import { type Document, regionAt } from '../markdown/document.js';
import { type Draft, draft, type Others, rankOf } from './draft.js';
import { type Declared, type Defines, type Documents, gather } from './gather.js';
import { LazyMap } from './lazy-map.js';
import type { CompiledModel, Definition, Model, Summary } from './model.js';
import { collectOccurrences } from './occurrences.js';
import { ruleMemory } from './rule-memory.js';

export interface Compiled {
  readonly model: CompiledModel;
  readonly findings: readonly Finding[];
  /** The definition that a finding was made in, where there is one. */
  readonly subjects: ReadonlyMap<Finding, string>;
  /** For the steps that use the model, which all depend on what is declared. */
  readonly memory: Memory;
}

/** What is remembered of compiling one declaration. */
interface Outcome {
  readonly summary?: Summary;
  readonly isBroken: boolean;
  readonly dependencies: readonly string[];
  readonly findings: readonly Finding[];
}

/** A declaration whose outcome is remembered is compiled only if something asks the model for its definition. */
export function compile(documents: Documents, defines: Defines, earlier: Memory = NO_MEMORY): Compiled {
  const gathered = gather(documents, defines, ruleMemory(documents, earlier));
  const listed = [...gathered.declared.values()];
  const memory = earlier.given(() => listed);
  const declared = new Map(listed.map(({ name, kind }) => [name, kind]));
  const draftOf = onceForEach(memory, (name: string) =>
    draft((gathered.declared.get(name) as Declared).open(), others),
  );
  const others: Others = { listed, declared, draftOf };
  const finished = onceForEach(memory, (name: string): Draft => {
    const own = draftOf(name);
    for (const verify of own.deferred.splice(0)) verify(model);
    return own;
  });
  const outcomeOf = (name: string): Outcome =>
    memory.step(['definition', name], () => outcome(finished(name)));
  const ifDeclared = (name: string): Draft | undefined => (declared.has(name) ? finished(name) : undefined);

  const names = listed
    .toSorted((left, right) => rankOf(left.kind) - rankOf(right.kind))
    .map(({ name }) => name);
  const summariesOf = (outcomes: readonly Outcome[]): Summary[] =>
    outcomes
      .flatMap(({ summary }) => summary ?? [])
      .sort((left, right) => compareText(left.file, right.file) || left.line - right.line);
  // These ask for the outcomes anew, so that a step which uses them depends on what they depend on.
  const broken = Object.assign(new Set<string>(), {
    has: (name: string) => declared.has(name) && outcomeOf(name).isBroken,
  });
  const defined = memory.once(() => summariesOf(names.map(outcomeOf)).map(({ name }) => name));
  const model: Model = {
    declared,
    broken,
    definitions: new LazyMap(defined, (name) => ifDeclared(name)?.definition),
  };

  const outcomes = names.map(outcomeOf);
  const subjects = new Map<Finding, string>();
  names.forEach((name, index) => {
    if (outcomes[index]?.isBroken) broken.add(name);
    for (const found of outcomes[index]?.findings ?? []) subjects.set(found, name);
  });
  return {
    model: {
      ...model,
      summaries: summariesOf(outcomes),
      partial: new LazyMap(
        () => [...broken].filter((name) => finished(name).partial),
        (name) => ifDeclared(name)?.partial,
      ),
      dependencies: new LazyMap(
        () => [...declared.keys()],
        (name) => (declared.has(name) ? new Set(outcomeOf(name).dependencies) : undefined),
      ),
      occurrences: (wanted = names) =>
        collectOccurrences(wanted.flatMap((name) => ifDeclared(name)?.finders ?? [])),
    },
    findings: [...gathered.findings, ...subjects.keys(), ...findUndeclared(documents, listed, memory)],
    subjects,
    memory,
  };
}

function outcome({ definition, isBroken, dependencies, findings }: Draft): Outcome {
  return {
    summary: definition && summaryOf(definition),
    isBroken,
    dependencies: [...dependencies],
    findings,
  };
}

function summaryOf(definition: Definition): Summary {
  const { name, place } = definition;
  const matches = 'matches' in definition ? definition.matches : undefined;
  const hasOriginal = definition.kind === 'machine' && definition.original !== undefined;
  return {
    name,
    file: place.file,
    line: place.line,
    counterpart: matches && (matches.source ?? ''),
    hasOriginal,
  };
}

function findUndeclared(documents: Documents, declared: readonly Declared[], memory: Memory): Finding[] {
  return [...new Set(documents.values())]
    .filter(({ isNormative }) => isNormative)
    .flatMap((document) =>
      memory.step(['undeclared', document.file], () => {
        memory.dependOn(document.file);
        return undeclaredIn(document, declared);
      }),
    );
}

function undeclaredIn({ file, blocks, marked, regions }: Document, declared: readonly Declared[]): Finding[] {
  const taken = new Set(declared.filter((one) => one.file === file).map(({ open }) => open().source?.block));
  const help = `\`normark scan ${file}\` prints one to paste; or put \`${commentIn(file, 'normark ignore')}\` above the table.`;
  return blocks
    .filter((block, index) => block.type === 'table' && !taken.has(block) && !marked.includes(index))
    .filter(({ line }) => !regionAt(regions, line))
    .map((block) => finding('table-undeclared', { ...block, file }, 'this table has no declaration', help));
}
