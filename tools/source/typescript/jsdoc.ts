import type * as Babel from '@babel/types';
import { unwrap } from '../comments.js';
import type { Positioned } from '../static.js';

/** A line that opens with a package, such as `@acme/tools`, is no tag. */
const TAG = /(?:^[ \t]*|[ \t]+(?=@(?:default|defaultValue|deprecated)\s))@([a-zA-Z]+)(?=\s|$)/m;
const LINK = /\{@link(?:code|plain)?\s+([^\s|}]+)[\s|]*([^}]*)\}/g;

/** The JSDoc directly above a node. */
export function blockAbove(node: Babel.Node): Babel.Comment | undefined {
  const comment = node.leadingComments?.findLast(
    ({ value }) => !/^\s*(?:eslint|biome|prettier|@ts)-/.test(value),
  );
  if (comment?.type !== 'CommentBlock' || !comment.value.startsWith('*')) return undefined;
  // One that starts further right, on an earlier line, trails the member before.
  const { start, end } = comment.loc ?? {};
  const isTrailing =
    start && end && node.loc && end.line < node.loc.start.line && start.column > node.loc.start.column + 2;
  return isTrailing ? undefined : comment;
}

export function jsdocOf(node: Babel.Node): Omit<Positioned, 'place'> {
  const block = blockAbove(node);
  if (!block) return {};
  // Within a fence, `@Injectable` is code.
  const text = block.value
    .replace(/^[ \t]*\*+ ?/gm, '')
    .replace(/```[\s\S]*?```/g, (fence) => fence.replaceAll('@', '\0'));
  const [lead = '', ...rest] = text.split(TAG).map((part) => part.replaceAll('\0', '@'));
  const tags = rest.flatMap((name, index) => (index % 2 === 0 ? { name, text: rest[index + 1] ?? '' } : []));
  const further = tags.flatMap(({ name, text }) => {
    if (name === 'deprecated') return `Deprecated. ${text.trim()}`;
    return ['remarks', 'description', 'summary'].includes(name) ? text : [];
  });
  const stated = tags.find(({ name }) => name === 'default' || name === 'defaultValue')?.text;
  return {
    comment: unwrap([lead, ...further].join('\n\n').replace(LINK, markdownLink)),
    statedDefault: unwrap(stated ?? '')?.replace(/^`([^`]+)`$/, '$1'),
  };
}

function markdownLink(_: string, target: string, label: string): string {
  if (!/^https?:/.test(target)) return label.trim() || `\`${target}\``;
  return `[${label.trim() || target}](${target})`;
}
