import { posix } from 'node:path';
import type { Definition, Model } from '../../compile/model.js';
import { type Finding, wholeFile } from '../../diagnostics/diagnostic.js';
import { headerFor, type Output, outputPath } from '../output.js';
import { giveWay } from './give-way.js';
import { emitJsonSchema } from './json-schema.js';
import { emitModule, exportsOf } from './module.js';
import { emitZodModule } from './zod-module.js';

/** Each document's module, zod schemas and JSON Schemas. */
export function emitCode(model: Model, generated: string): { outputs: Output[]; findings: Finding[] } {
  const outputs: Output[] = [];
  const findings: Finding[] = [];
  const documents = byDocument(model);
  const exported = giveWay(
    new Map(
      [...documents.values()].flatMap((group) => group.map((one) => [one, exportsOf(one, group)] as const)),
    ),
  );
  for (const [file, definitions] of documents) {
    const stem = outputPath(generated, file)
      .replace(/\.[^./]+$/, '')
      // TypeScript would take `a.d.ts` for a file of declarations.
      .replace(/\.d(?=(?:\.[^./]+)?$)/, '-d');
    const add = (path: string, body: string): void => {
      outputs.push({ path, text: `// ${headerFor(file)}\n\n${body}`, origin: wholeFile(file) });
    };
    const withExports = <One extends Definition>(some: readonly One[]) =>
      new Map(some.map((one) => [one, exported.get(one) ?? []]));
    const module = emitModule(withExports(definitions.filter(({ kind }) => kind !== 'schema')));
    findings.push(...module.findings);
    if (module.text !== '') add(`${stem}.ts`, module.text);

    const schemas = definitions.filter((definition) => definition.kind === 'schema');
    if (schemas.length > 0) add(`${stem}.schemas.ts`, emitZodModule(withExports(schemas), model));
    for (const schema of schemas) {
      const path = posix.join(generated, 'schemas', `${schema.name}.json`);
      outputs.push({ path, text: emitJsonSchema(schema, model), origin: schema.place });
    }
  }
  return { outputs, findings };
}

function byDocument({ definitions }: Model): Map<string, Definition[]> {
  const groups = new Map<string, Definition[]>();
  for (const definition of definitions.values()) {
    const group = groups.get(definition.place.file) ?? [];
    group.push(definition);
    groups.set(definition.place.file, group);
  }
  return groups;
}
