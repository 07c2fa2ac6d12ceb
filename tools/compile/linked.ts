import { targetOf } from '../markdown/url.js';
import type { Listed } from './gather.js';
import { pascalCase } from './names.js';

const TYPES = ['schema', 'table', 'list', 'machine'];

/**
 * The name of the one type that is declared under the heading that a link in `file` leads to. Where the table stands
 * under a lower heading, such as "Fields", the link's text must spell the name: "Pet Object" for `Pet`.
 */
export function findLinked(
  url: string,
  text: string,
  file: string,
  listed: readonly Listed[],
): string | undefined {
  const { path, anchor } = targetOf(url, file);
  const inPage = listed.filter((one) => one.file === path && TYPES.includes(one.kind));
  const under = inPage.filter((one) => anchor === '' || one.anchor?.toLowerCase() === anchor.toLowerCase());
  const spellings = [pascalCase(text), pascalCase(text.replace(/ objects?$/i, ''))];
  const found = under.length === 1 ? under : inPage.filter(({ name }) => spellings.includes(name));
  return found.length === 1 ? found[0]?.name : undefined;
}
