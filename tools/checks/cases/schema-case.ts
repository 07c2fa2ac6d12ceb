import * as z from 'zod';
import type { SchemaDefinition } from '../../compile/schema/definition.js';
import { validate } from '../../compile/schema/validate.js';
import { namesInValue } from '../../compile/schema/visit.js';
import type { Value } from '../../data/source.js';
import { fieldsExercisedBy } from '../coverage/fields.js';
import type { CaseKind } from './case-kind.js';

const fields = z.object({
  value: z.custom<Value>((value) => value !== undefined, 'give the value to check.'),
});

export const schemaCase: CaseKind<z.output<typeof fields>, SchemaDefinition> = {
  name: 'schema',
  fields,
  expectations: () => ['ok', 'field-missing', 'field-invalid', 'field-unknown'],
  run({ value }, schema, model) {
    const violations = validate(value, schema, model);
    if (violations.length === 0) return [{ name: 'ok', reason: 'the value is valid' }];
    // A value with faults of two kinds does not show that the expected one alone would be caught.
    const name = [...new Set(violations.map(({ code }) => code))].join(' and ');
    return [
      {
        name,
        reason: violations
          .slice(0, 5)
          .map(({ message }) => message)
          .join('; '),
      },
    ];
  },
  names: ({ value }, schema, model) =>
    namesInValue(value, schema, model).map((name) => ({ ...name, path: ['value', ...name.path] })),
  exercised: ({ value }, schema, model) => fieldsExercisedBy(value, schema, model),
};
