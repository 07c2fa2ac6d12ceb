import type { Definition } from '../../compile/model.js';
import { constantCase } from '../../compile/names.js';
import { type Finding, finding } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { classifierExports } from './classifier.js';
import { constant, type Exports } from './literal.js';
import { machineExports } from './machine.js';
import { rowsExport, valueExports } from './table.js';
import { schemaExports } from './zod-module.js';

// The generated code names no global type, since a definition may be called `Record` or `Array`.

/** The body of one document's module: no imports, and erasable syntax only. */
export function emitModule(sections: ReadonlyMap<Definition, Exports>): {
  text: string;
  findings: Finding[];
} {
  const owners = new Map<string, Definition>();
  const findings: Finding[] = [];
  const texts = [...sections].map(([definition, exported]) => {
    for (const [identifier] of exported) {
      const owner = owners.get(identifier);
      if (owner) findings.push(clash(identifier, owner, definition));
      owners.set(identifier, definition);
    }
    return exported.map(([, text]) => `${text}\n`).join('');
  });
  return { text: texts.filter((section) => section !== '').join('\n'), findings };
}

function clash(identifier: string, earlier: Definition, later: Definition): Finding {
  const machine = [earlier, later].find(
    ({ kind, name }) => kind === 'machine' && identifier === `${name}State`,
  );
  const help = machine
    ? `if these are its states, give ${machine.name} \`states: ${identifier}\`; else rename one.`
    : 'rename one of them.';
  return finding(
    'name-clash',
    later.place,
    `${earlier.name} and ${later.name} would both export ${quote(identifier)}`,
    help,
  );
}

export function exportsOf(definition: Definition, siblings: readonly Definition[]): Exports {
  switch (definition.kind) {
    case 'list':
      return valueExports(definition);
    case 'table':
      return [...valueExports(definition), rowsExport(definition)];
    case 'data':
      return [[constantCase(definition.name), constant(constantCase(definition.name), definition.value)]];
    case 'machine':
      return machineExports(definition, siblings);
    case 'classifier':
      return classifierExports(definition);
    case 'schema':
      return schemaExports(definition);
  }
}
