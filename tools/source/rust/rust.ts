import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/rust';
import { Constants } from '../constants.js';
import { type Files, type OpenFile, onceEach } from '../language.js';
import { needed, type Static } from '../static.js';
import { partsOf, Syntax } from '../syntax.js';
import { readEnum } from './enums.js';
import { itemsIn, type RustScope, withAttributes } from './items.js';
import { readStruct } from './structs.js';
import { readExpression } from './values.js';
import { readVariables } from './variables.js';

export function opener(files: Files): OpenFile {
  return onceEach(files, (file, text) => {
    const syntax = new Syntax(parser, file, text);
    const items = new Map(itemsIn(syntax.top, '', syntax));
    const newScope = (): RustScope => {
      const scope: RustScope = {
        syntax,
        items,
        constants: new Constants(),
        read: (name, item) => readItem(name, item, scope),
      };
      return scope;
    };
    return {
      names: [...items.keys()],
      find(name) {
        const item = items.get(name);
        return item && { code: syntax.textOf(withAttributes(item)), read: () => newScope().read(name, item) };
      },
      readVariables: () => readVariables(newScope()),
    };
  });
}

function readItem(name: string, item: SyntaxNode, scope: RustScope): Static {
  const { syntax, constants } = scope;
  return constants.read(name, name, syntax.placeOf(item), () => {
    syntax.refuseFaults(withAttributes(item), 'Block');
    if (item.name === 'EnumItem') return readEnum(item, scope);
    if (item.name === 'StructItem') return readStruct(item, scope);
    return needed(
      readExpression(item.name === 'FunctionItem' ? item : (partsOf(item).at(-2) ?? item), scope),
    );
  });
}
