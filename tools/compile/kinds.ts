import { classifier } from './classifier/classifier.js';
import { data } from './data.js';
import type { Kind } from './kind.js';
import { list } from './list.js';
import { machine } from './machine/machine.js';
import { schema } from './schema/schema.js';
import { table } from './table.js';

/** In the order of compiling: a kind may look up those before it at once, and any other through `defer`. */
export const KINDS: readonly Kind[] = [table, list, machine, schema, classifier, data];
