import { posix } from 'node:path';
import type { SyntaxNode } from '@lezer/common';
import type { Place } from '../../diagnostics/diagnostic.js';
import { Constants } from '../constants.js';
import { type Files, type OpenFile, onceEach } from '../language.js';
import { needed, type Static } from '../static.js';
import type { Syntax } from '../syntax.js';
import { refuseChanged } from '../unreadable.js';
import { type GoBinding, type GoFile, type GoScope, parseFile } from './bindings.js';
import { readTypedConstants, shortName } from './enums.js';
import { readStruct } from './structs.js';
import { readExpression } from './values.js';
import { readVariables } from './variables.js';

export function opener(files: Files): OpenFile {
  const open = onceEach(files, parseFile);
  return (file) => {
    const own = open(file);
    if (!own) return undefined;
    const filesNear = (pattern: RegExp): GoFile[] => {
      const siblings = siblingsOf(file, files).filter((sibling) => {
        const text = files.read(sibling);
        return text && ('findings' in text || pattern.test(text.value));
      });
      return [own, ...siblings.map(open)].filter((one) => one !== undefined);
    };
    const newScope = (): GoScope => {
      const scope: GoScope = {
        filesNear,
        bindingsNear: (pattern) => filesNear(pattern).flatMap(({ bindings }) => bindings),
        constants: new Constants(),
        read: (binding) => readBinding(binding, scope),
      };
      return scope;
    };
    return {
      names: own.bindings
        .filter(({ declaration }) => declaration.name !== 'ConstDecl')
        .map(({ name }) => name),
      find(name) {
        const binding = own.bindings.find((one) => one.name === name);
        return (
          binding && {
            code: own.syntax.textOf(binding.declaration),
            read: () => newScope().read(binding),
          }
        );
      },
      readVariables: () => readVariables(own, newScope()),
    };
  };
}

function siblingsOf(file: string, files: Files): string[] {
  const folder = posix.dirname(file);
  const names = files
    .list(folder)
    .filter((name) => /(?<!_test)\.go$/.test(name) && name !== posix.basename(file));
  const siblings = names.map((name) => posix.join(folder, name));
  files.preload(siblings);
  return siblings;
}

function readBinding(binding: GoBinding, scope: GoScope): Static {
  const { name, syntax, declaration, spec, value } = binding;
  return scope.constants.read(`${syntax.file}#${name}`, name, syntax.placeOf(spec), () => {
    syntax.refuseFaults(declaration, 'FunctionLiteral');
    const struct = spec.name === 'TypeSpec' ? spec.getChild('StructType') : null;
    if (spec.name === 'TypeSpec')
      return struct ? readStruct(struct, syntax, scope) : readTypedConstants(binding, scope);
    const change = spec.name === 'VarSpec' ? findChange(binding, scope) : undefined;
    if (change) refuseChanged(change, name);
    const read = needed(readExpression(value ?? spec, binding, scope));
    return read.shape === 'scalar' && binding.type ? { ...read, label: shortName(name, binding.type) } : read;
  });
}

/** Another file of the package may add to a map or a slice, as its `init` often does. */
function findChange({ name, syntax }: GoBinding, scope: GoScope): Place | undefined {
  const adds = new RegExp(`^\\s*${name}(?:\\[.*\\] = | = append\\()`, 'm');
  for (const one of new Set([syntax, ...scope.filesNear(adds).map((file) => file.syntax)])) {
    const change = findChangeIn(name, one);
    if (change) return one.placeOf(change);
  }
  return undefined;
}

function findChangeIn(name: string, syntax: Syntax): SyntaxNode | undefined {
  const change = new RegExp(`^(?:delete\\(|clear\\(|maps\\.Copy\\()?${name}\\b`);
  return syntax.findAll('Assignment', 'ExprStatement').find((node) => {
    const [opening] = change.exec(syntax.textOf(node)) ?? [];
    return opening !== undefined && (node.name === 'Assignment' || opening !== name);
  });
}
