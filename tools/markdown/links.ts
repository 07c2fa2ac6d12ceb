import GithubSlugger from 'github-slugger';
import type { Definition, Html, Image, Link as LinkNode, Root } from 'mdast';
import { toString as plainText } from 'mdast-util-to-string';
import type { Range } from '../data/source.js';
import type { Link } from './document.js';
import { walk } from './parse.js';
import { rangeOf, spanOf } from './position.js';

const COMMENT_OR_TAG = /<!--[\s\S]*?(?:-->|$)|<[a-z][^<>]*>/gi;
const ATTRIBUTE = /\s(href|src|srcset|poster|id|name)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))/dgi;
/** A scheme, or a path from the root of a host or repository. */
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|\/|$)/i;

/** The document's relative links, and the anchors that a link may lead to by GitHub's rules. */
export function readLinks(text: string, root: Root): { links: Link[]; anchors: string[] } {
  const slugger = new GithubSlugger();
  const links: Link[] = [];
  const anchors: string[] = [];
  walk(root, (node) => {
    if (node.type === 'heading') {
      anchors.push(slugger.slug(plainText(node, { includeHtml: false, includeImageAlt: false })));
    } else if (node.type === 'link' || node.type === 'image' || node.type === 'definition') {
      links.push(...destinationOf(text, node));
    } else if (node.type === 'html') {
      const attributes = [...attributesOf(text, node)];
      for (const { link } of attributes.filter(({ isAnchor }) => isAnchor)) anchors.push(link.url);
      for (const { link } of attributes.filter(({ isAnchor }) => !isAnchor)) links.push(link);
    }
  });
  return { links: links.filter(({ url }) => !NOT_RELATIVE.test(url)), anchors };
}

function destinationOf(text: string, node: LinkNode | Image | Definition): Link[] {
  if (!node.data?.destination) return [];
  const [start] = rangeOf(node);
  const range: Range = [start + node.data.destination[0], start + node.data.destination[1]];
  return [{ url: node.url, range, ...spanOf(text, node, range) }];
}

function* attributesOf(text: string, node: Html): Generator<{ isAnchor: boolean; link: Link }> {
  const [start, end] = rangeOf(node);
  for (const tag of text.slice(start, end).matchAll(COMMENT_OR_TAG)) {
    if (tag[0].startsWith('<!--')) continue;
    for (const attribute of tag[0].matchAll(ATTRIBUTE)) {
      const [from, to] = attribute.indices?.slice(2).find(Boolean) ?? [0, 0];
      const isAnchor = /^(?:id|name)$/i.test(attribute[1] ?? '');
      const value = tag[0].slice(from, to);
      // A `srcset` lists addresses, each perhaps with a size after it.
      for (const address of value.matchAll(
        /^srcset$/i.test(attribute[1] ?? '') ? /(?<=^\s*|,\s+)[^\s,]+/g : /.+/gs,
      )) {
        const offset = start + tag.index + from + address.index;
        const range: Range = [offset, offset + address[0].length];
        yield {
          isAnchor,
          link: { url: address[0].replaceAll('&amp;', '&'), range, ...spanOf(text, node, range) },
        };
      }
    }
  }
}
