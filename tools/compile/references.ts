import { type Finding, finding, type Place } from '../diagnostics/diagnostic.js';
import { respelling } from '../diagnostics/respelling.js';
import { nearest, quote, suggest } from '../diagnostics/wording.js';

/** For a name that stands where one of `kinds` is needed, and is unknown or of another kind. */
export function unknownReference(
  name: string,
  kinds: readonly string[],
  declared: ReadonlyMap<string, string>,
  place: Place,
): Finding {
  const kind = declared.get(name);
  const wanted = kinds.join(' or ');
  const fitting = [...declared].filter(([, other]) => kinds.includes(other)).map(([other]) => other);
  const message = kind ? `${name} is a ${kind}, not a ${wanted}` : `no ${wanted} is named ${quote(name)}`;
  return finding(
    'reference-unknown',
    place,
    message,
    fitting.length > 0 ? suggest(name, fitting) : `declare a ${wanted} of that name.`,
    respelling(place, name, nearest(name, fitting)),
  );
}
