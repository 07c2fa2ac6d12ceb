import { wordsOf } from '../../compile/names.js';

const PROSE =
  /^(?:meanings?|descriptions?|summary|notes?|comments?|remarks?|reasons?|rationale|why(?: .+)?|explanation|purpose|examples?)$/i;

/** Such a column explains its row to people, so rewording it breaks nothing. */
export function isProse(property: string): boolean {
  return PROSE.test(wordsOf(property).join(' '));
}
