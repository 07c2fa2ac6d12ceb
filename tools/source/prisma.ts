import type { EnumDeclaration, PrismaSchema, SourceRange } from '@loancrate/prisma-schema-parser';
// The package's own entry would also patch the global `Error`.
import { parsePrismaSchema } from '@loancrate/prisma-schema-parser/dist/parse.js';
import type { Place } from '../diagnostics/diagnostic.js';
import { unwrap } from './comments.js';
import { type Files, type OpenFile, onceEach } from './language.js';
import type { Entry, Static } from './static.js';
import { refuse } from './unreadable.js';

export function opener(files: Files): OpenFile {
  return onceEach(files, (file, text) => {
    const enums = parse(file, text).declarations.filter((declaration) => declaration.kind === 'enum');
    return {
      names: enums.map(({ name }) => name.value),
      find(wanted) {
        const found = enums.find(({ name }) => name.value === wanted);
        return (
          found && {
            code: text.slice(found.location?.start.offset, found.location?.end.offset),
            read: () => readEnum(found, file),
          }
        );
      },
    };
  });
}

function placeOf(file: string, range: SourceRange | undefined): Place {
  const { line = 1, column = 1, offset = 0 } = range?.start ?? {};
  return { file, line, column, length: (range?.end.offset ?? 0) - offset };
}

function parse(file: string, text: string): PrismaSchema {
  try {
    // The grammar knows only comments that end with their line.
    const blanked = text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|(\/\*[\s\S]*?\*\/)/g, (whole, block) =>
      block ? whole.replace(/./g, ' ') : whole,
    );
    return parsePrismaSchema(`${blanked}\n`);
  } catch (error) {
    const { location, message } = error as Error & { location?: SourceRange };
    return refuse(placeOf(file, location), `not a valid Prisma schema: ${message}`, 'correct the syntax.');
  }
}

/** A member goes by its own name, as in the client, or by the one that `@map` gives it in the database. */
function readEnum({ name, members }: EnumDeclaration, file: string): Static {
  const entries = members.flatMap((member, index): Entry[] => {
    if (member.kind !== 'enumValue') return [];
    const above = members[index - 1];
    const comments = [...(above?.kind === 'commentBlock' ? above.comments : []), member.comment];
    const comment = unwrap(
      comments.flatMap((one) => (one?.kind === 'docComment' ? one.text : [])).join('\n'),
    );
    const [argument] = member.attributes?.find(({ path }) => path.value[0] === 'map')?.args ?? [];
    const mapped = argument?.kind === 'namedArgument' ? argument.expression : argument;
    const place = placeOf(file, member.name.location);
    const key = member.name.value;
    return [
      {
        place,
        comment,
        key,
        value: { place, shape: 'scalar', value: mapped?.kind === 'literal' ? mapped.value : key },
      },
    ];
  });
  return { place: placeOf(file, name.location), shape: 'object', entries };
}
