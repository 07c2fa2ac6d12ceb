import * as z from 'zod';
import { locator, readData } from '../data/read.js';
import type { DataBlock } from '../markdown/document.js';
import { type Kind, optionAt } from './kind.js';
import { findViolations } from './schema/validate.js';

const options = z.object({ conforms: z.string().optional() });

export const data: Kind<z.output<typeof options>, DataBlock> = {
  name: 'data',
  options,
  blocks: ['data'],
  compile(block, { conforms }, context) {
    const { name, place } = context;
    const reading = readData(block.source);
    if ('findings' in reading) {
      context.add(reading.findings);
      return undefined;
    }
    if (reading.value === null) {
      context.report('definition-empty', block, `the block of ${name} holds no value`, 'fill it in.');
      return undefined;
    }
    context.defer((model) => {
      const schema =
        conforms === undefined
          ? undefined
          : context.lookUp(conforms, ['schema'], optionAt(context, 'conforms'));
      if (schema) context.add(findViolations(reading.value, schema, model, locator(block.source)));
    });
    return { kind: 'data', name, place, value: reading.value };
  },
};
