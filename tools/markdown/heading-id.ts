import { ATTRIBUTE_LIST } from './site-markup.js';

const TRAILING_ID = new RegExp(String.raw` *(?=\{[: ]*[.#])${ATTRIBUTE_LIST}$`);

/** A heading's text without the `{#id}` that a site hides. */
export function withoutId(heading: string): string {
  return heading.replace(TRAILING_ID, '');
}
