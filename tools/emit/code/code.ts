import { posix } from 'node:path';
import type { CompiledModel, Definition, Model } from '../../compile/model.js';
import { groupBy } from '../../data/group.js';
import { type Memory, NO_MEMORY, type StepName } from '../../data/memory.js';
import { type Finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { headerFor, LazyOutput, type Output, outputPath } from '../output.js';
import { type Claims, claimsOf, findTaken, leaveOut } from './give-way.js';
import { emitJsonSchema } from './json-schema.js';
import type { Exports } from './literal.js';
import { emitModule, exportsOf } from './module.js';
import { emitZodModule } from './zod-module.js';

export interface Emitted {
  readonly outputs: readonly Output[];
  readonly findings: readonly Finding[];
}

interface Claimed extends Emitted {
  readonly claims: Claims;
}

/** Each document's module, zod schemas and JSON Schemas. */
export function emitCode(model: CompiledModel, generated: string, memory: Memory = NO_MEMORY): Emitted {
  const emit = (file: string, names: readonly string[], taken: readonly number[]): Claimed =>
    remembered(
      memory,
      [taken.length > 0 ? `modules without ${taken}` : 'modules', file],
      names.join(),
      () => {
        const definitions = names.flatMap((name) => model.definitions.get(name) ?? []);
        const exported = new Map(definitions.map((one) => [one, exportsOf(one, definitions)]));
        return {
          ...emitDocument(file, leaveOut(exported, taken), model, generated),
          claims: claimsOf(exported),
        };
      },
    );
  const documents = Array.from(
    groupBy(model.summaries, ({ file }) => file),
    ([file, summaries]) => {
      const names = summaries.map(({ name }) => name);
      return { file, names, whole: emit(file, names, []) };
    },
  );
  const taken = findTaken(documents.map(({ whole }) => whole.claims));
  const emitted = documents.map(({ file, names, whole }, index) =>
    taken[index]?.length ? emit(file, names, taken[index]) : whole,
  );
  return {
    outputs: emitted.flatMap(({ outputs }) => outputs),
    findings: emitted.flatMap(({ findings }) => findings),
  };
}

/** Of each output only a hash is remembered, so its text is emitted again if something asks for it. */
function remembered(memory: Memory, step: StepName, input: string, emit: () => Claimed): Claimed {
  const fresh = memory.once(emit);
  const describe = ({ text, ...output }: Output) => ({ ...output, fingerprint: memory.fingerprintOf(text) });
  const { outputs, findings, claims } = memory.step(
    step,
    () => ({ ...fresh(), outputs: fresh().outputs.map(describe) }),
    input,
  );
  const lazy = outputs.map(
    (one, index) => new LazyOutput(one, () => (fresh().outputs[index] as Output).text),
  );
  return { outputs: lazy, findings, claims };
}

function emitDocument(
  file: string,
  exported: ReadonlyMap<Definition, Exports>,
  model: Model,
  generated: string,
): Emitted {
  const outputs: Output[] = [];
  const stem = outputPath(generated, file)
    .replace(/\.[^./]+$/, '')
    // TypeScript would take `a.d.ts` for a file of declarations.
    .replace(/\.d(?=(?:\.[^./]+)?$)/, '-d');
  const add = (path: string, body: string): void => {
    outputs.push({ path, text: `// ${headerFor(file)}\n\n${body}`, origin: wholeFile(file) });
  };
  const withExports = <One extends Definition>(some: readonly One[]) =>
    new Map(some.map((one) => [one, exported.get(one) ?? []]));
  const definitions = [...exported.keys()];
  const module = emitModule(withExports(definitions.filter(({ kind }) => kind !== 'schema')));
  if (module.text !== '') add(`${stem}.ts`, module.text);

  const schemas = definitions.filter((definition) => definition.kind === 'schema');
  if (schemas.length > 0) add(`${stem}.schemas.ts`, emitZodModule(withExports(schemas), model));
  for (const schema of schemas) {
    const path = posix.join(generated, 'schemas', `${schema.name}.json`);
    outputs.push({ path, text: emitJsonSchema(schema, model), origin: schema.place });
  }
  return { outputs, findings: module.findings };
}
