import * as z from 'zod';
import { locator, readData } from '../data/read.js';
import { findShortenedNumbers } from '../data/shortened.js';
import type { DataBlock } from '../markdown/document.js';
import { type Kind, nameAt } from './kind.js';
import { locateUse } from './occurrences.js';
import { findViolations } from './schema/validate.js';
import { namesInValue } from './schema/visit.js';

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
    context.add(findShortenedNumbers(block.source));
    context.defer((model) => {
      const schema =
        conforms === undefined
          ? undefined
          : context.lookUp(conforms, ['schema'], nameAt(context, conforms, 'conforms'));
      if (!schema) return;
      const locate = locator(block.source);
      context.add(findViolations(reading.value, schema, model, locate));
      context.recordLazily(() =>
        namesInValue(reading.value, schema, model).map((use) => locateUse(use, locate)),
      );
    });
    return { kind: 'data', name, place, value: reading.value };
  },
};
