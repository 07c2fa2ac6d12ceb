import * as z from 'zod';
import { caseFileSchema } from '../../checks/cases/cases.js';
import { DEFINE_SCHEMAS } from '../../compile/declaration.js';
import { CATALOGUE } from '../../diagnostics/catalogue.js';
import { jsonText } from '../../emit/output.js';
import { ENGINES } from '../../engines/registry.js';
import { configSchema } from '../config.js';

export const CONFIG_SCHEMA_PATH = '.normark/config.schema.json';
export const CASES_SCHEMA_PATH = '.normark/cases.schema.json';

/** Derived from the schemas that read those files, so that an editor and normark agree. */
export function editorSchemas(): Record<string, string> {
  const config = configSchema.extend({
    define: z.array(z.union(DEFINE_SCHEMAS)),
    severity: z.partialRecord(z.enum(Object.keys(CATALOGUE)), configSchema.shape.severity.unwrap().valueType),
  });
  // The file, and any section of it, may be empty.
  const sections = Object.entries(config.shape).map(([key, section]) => [key, section.nullish()]);
  return {
    [CONFIG_SCHEMA_PATH]: render(
      z.strictObject(Object.fromEntries(sections)).nullable(),
      'normark configuration',
    ),
    [CASES_SCHEMA_PATH]: render(caseFileSchema(ENGINES.map(({ name }) => name)), 'normark cases'),
  };
}

function render(schema: z.ZodType, title: string): string {
  // Draft 7 is what the YAML language server supports in full.
  const options = { target: 'draft-7', io: 'input', unrepresentable: 'any', override: widen } as const;
  return jsonText({ title, ...z.toJSONSchema(schema, options) });
}

/** zod describes `oneOrMany` and `text` by what they give, not by what they take. */
function widen({
  zodSchema,
  jsonSchema,
}: {
  zodSchema: z.core.$ZodType;
  jsonSchema: z.core.JSONSchema.BaseSchema;
}): void {
  if (!(zodSchema instanceof z.ZodPipe && zodSchema.in instanceof z.ZodTransform)) return;
  const { type, items } = jsonSchema;
  // A text is short for the mapping of `matches`.
  if (type === 'object') Object.assign(jsonSchema, { type: ['string', type] });
  if (type === 'string') jsonSchema.anyOf = [{ type }, { type: 'number' }];
  else if (type === 'array' && typeof items === 'object' && !Array.isArray(items))
    jsonSchema.anyOf = [items, { type, items }];
  else return;
  delete jsonSchema.type;
  delete jsonSchema.items;
}
