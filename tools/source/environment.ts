import { type Finding, finding, type Place, type Result } from '../diagnostics/diagnostic.js';
import type { CodeReader } from './exports.js';
import type { VariableRead } from './language.js';
import type { CodeMember } from './members.js';
import { literalOf } from './static.js';
import { guarded } from './unreadable.js';

/** The variables that some files read. */
export interface Environment {
  /** One for each read, since two may have different fallbacks. */
  readonly members: readonly CodeMember[];
  readonly findings: readonly Finding[];
}

/** Most files can be passed over unparsed. */
export function mayReadVariables(text: string): boolean {
  return /(?:[eE]nv|environ)(?![a-z])\w*(?:\??\.\w|[([!]|::|:")|\.env(?:iron)?\b|#\[(?:arg|clap)\(|=\s*env\b|\bclass \w+\([^)]*Settings\b/.test(
    text,
  );
}

export function readEnvironment(file: string, reader: CodeReader): Environment {
  const opened = reader.open(file);
  const result: Result<VariableRead[]> =
    'findings' in opened ? opened : guarded(file, () => opened.value.readVariables?.() ?? []);
  const reads = 'value' in result ? result.value : [];
  return {
    members: reads.flatMap(({ name, place, fallback }) => {
      // `?? ''` only spares the code a test for undefined.
      const isDefault = fallback && literalOf(fallback) !== '' && literalOf(fallback) !== null;
      return name === undefined
        ? []
        : {
            name,
            place,
            isVariable: true,
            field: { type: 'string', default: isDefault ? fallback : undefined },
          };
    }),
    findings: [
      ...('findings' in result ? result.findings : []),
      ...reads.filter(({ name }) => name === undefined).map(({ place }) => computedName(place)),
    ],
  };
}

function computedName(place: Place): Finding {
  const help = 'write the name out, or take this file out of `env` with a `!` pattern.';
  return finding(
    'code-uncompared',
    place,
    'this reads a variable whose name is computed or given elsewhere, so it is not compared',
    help,
  );
}
