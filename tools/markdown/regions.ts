import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { type Comment, REGION_KEY } from './comments.js';
import { commentIn } from './dialect.js';
import type { Region } from './document.js';
import { lineStartOf } from './margin.js';
import type { Page } from './position.js';

/**
 * Pairs the markers among the comments of one container. Markers never pair across containers or across
 * another opening marker, since everything between a pair is overwritten.
 */
export function pairRegions(
  { file, text }: Page,
  comments: readonly Comment[],
): { regions: Region[]; findings: Finding[] } {
  const markers = comments.filter(({ type }) => type === 'region' || type === 'end');
  const regions: Region[] = [];
  const findings: Finding[] = [];
  const [opening, end] = ['normark region: SOURCE', '/normark'].map((body) => quote(commentIn(file, body)));
  for (const [index, marker] of markers.entries()) {
    const place = { file, ...marker.span };
    const next = markers[index + 1];
    if (marker.type !== 'region') {
      if (markers[index - 1]?.type === 'region') continue;
      const help = `remove it, or put ${opening} above, at the same indentation.`;
      findings.push(finding('region-invalid', place, 'this end marker closes no region', help));
    } else if (next?.type !== 'end') {
      const message = next
        ? `another region opens on line ${next.span.line} before this one ends`
        : 'this region never ends';
      const help = `put ${end} where the generated text ends, at the same indentation.`;
      findings.push(finding('region-unclosed', place, message, help));
    } else if (marker.directive) {
      regions.push({
        ...marker.directive,
        content: [marker.range[1], next.range[0]],
        margin: marginOf(text, marker.range[0]),
        lastLine: next.span.line,
      });
    }
  }
  return { regions, findings };
}

/** Which marker a line is or was meant to be, even one that is misspelt, indented too far or hidden by a fence. */
export function markerOf(line: string): 'region' | 'end' | undefined {
  const comment = /^[\s>]*(?:<!--|\{\s*\/\*)(.*)/.exec(line)?.[1] ?? '';
  if (REGION_KEY.test(comment)) return 'region';
  return /^[-*\s]*\/\s*normark\b/i.test(comment) ? 'end' : undefined;
}

function marginOf(text: string, opening: number): string {
  const lead = text.slice(lineStartOf(text, opening), opening);
  return (/^(?:[ \t>]|(?:[-+*]|\d+[.)])(?=[ \t]))*/.exec(lead)?.[0] ?? '').replace(/[^>\t]/g, ' ');
}
