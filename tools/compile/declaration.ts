import * as z from 'zod';
import type { Locate } from '../data/read.js';
import { readSettings, text } from '../data/settings.js';
import { isMapping, type Mapping, type Value } from '../data/source.js';
import type { Code } from '../diagnostics/catalogue.js';
import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { respelling } from '../diagnostics/respelling.js';
import { nearest, quote, quoteAll } from '../diagnostics/wording.js';
import type { Kind } from './kind.js';
import { KINDS } from './kinds.js';
import { pascalCase } from './names.js';

const locatorShape = {
  doc: z.string(),
  heading: text,
  nth: z.int().min(1, 'it counts from 1.').optional(),
  startsWith: text.optional(),
};
export const locatorSchema = z.object(locatorShape);
export type Locator = z.output<typeof locatorSchema>;

export interface Declaration {
  readonly kind: Kind;
  readonly name: string;
  readonly locate: Locate;
  /** Absent if the options are faulty; the name is still taken, so that references to it stay quiet. */
  readonly options?: Mapping;
  readonly locator?: Locator;
}

export type Origin = 'comment' | 'config';

const PASCAL_CASE = /^\p{Lu}[\p{L}\p{Nd}]*$/u;
export const nameSchema = z.string().regex(PASCAL_CASE, {
  error: ({ input }) => {
    const respelt = pascalCase(String(input));
    const example = PASCAL_CASE.test(respelt) ? respelt : 'OrderState';
    return `a name becomes a TypeScript type, so it starts with a capital letter and is PascalCase: ${quote(example)}.`;
  },
});

const SCHEMAS = new Map(
  KINDS.map((kind) => {
    const comment = z.strictObject({ [kind.name]: nameSchema, ...kind.options.shape });
    return [kind, { comment, config: comment.extend(locatorShape) }];
  }),
);

/** What an entry of `define` may be. */
export const DEFINE_SCHEMAS: readonly z.ZodType[] = [...SCHEMAS.values()].map(({ config }) => config);

export function readDeclaration(
  value: Value,
  locate: Locate,
  origin: Origin,
): { declaration?: Declaration; findings: readonly Finding[] } {
  const code = origin === 'config' ? 'config-invalid' : 'declaration-invalid';
  const fields = isMapping(value) ? value : {};
  const [kind, ...others] = KINDS.filter(({ name }) => Object.hasOwn(fields, name));
  const schema = kind && SCHEMAS.get(kind)?.[origin];
  if (!schema || others.length > 0) return { findings: [kindFault(fields, locate, code, others.length > 0)] };

  const named = { kind, name: String(fields[kind.name]), locate };
  const settings = readSettings(schema, fields, locate, code);
  if ('findings' in settings) return { declaration: named, findings: settings.findings };
  const locator = origin === 'config' ? locatorSchema.parse(fields) : undefined;
  return { declaration: { ...named, options: settings.value as Mapping, locator }, findings: [] };
}

function kindFault(fields: Mapping, locate: Locate, code: Code, hasSeveral: boolean): Finding {
  const kinds = KINDS.map(({ name }) => name);
  if (hasSeveral)
    return finding(code, locate([]), 'this names several kinds', 'write one declaration for each.');
  const choices = code === 'config-invalid' ? kinds : [...kinds, 'region'];
  for (const key of Object.keys(fields)) {
    const meant = nearest(key, choices);
    if (meant)
      return finding(
        code,
        locate([key], 'key'),
        `unknown kind ${quote(key)}`,
        `did you mean ${quote(meant)}?`,
        respelling(locate([key], { of: 'key', text: key }), key, meant),
      );
  }
  return finding(
    code,
    locate([]),
    'this names no kind',
    `start with one of ${quoteAll(choices)}, as in \`table: Name\`.`,
  );
}
