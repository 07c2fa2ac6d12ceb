import { type Finding, finding } from '../diagnostics/diagnostic.js';
import { quote } from '../diagnostics/wording.js';
import { type Comment, REGION_KEY } from './comments.js';
import { commentIn } from './dialect.js';
import type { Region } from './document.js';
import { scanLines } from './lines.js';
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
    } else if (hidesOpening(text.slice(marker.range[1], next.range[0]))) {
      const help = `end this region with ${end}, and correct the indentation or spelling of the other.`;
      findings.push(
        finding('region-unclosed', place, 'another region seems to open before this one ends', help),
      );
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

/** An opening marker that is misspelt or indented too far is no marker, yet the end marker belongs to it. */
function hidesOpening(content: string): boolean {
  let isFound = false;
  scanLines(content, (line, _row, isVerbatim) => {
    isFound ||= !isVerbatim && looksLikeOpening(line);
  });
  return isFound;
}

function looksLikeOpening(line: string): boolean {
  return REGION_KEY.test(/^[\s>]*(?:<!--|\{\s*\/\*)(.*)/.exec(line)?.[1] ?? '');
}

/**
 * A fence that has lost its end hides the markers below it, so its region runs on to a later region's end. The opening
 * marker of that region then stands in the old text, and not in the fresh one, as an example in a shown file would.
 */
export function findSwallowedOpening(old: string, fresh: string): string | undefined {
  return old.split('\n').find((line) => looksLikeOpening(line) && !fresh.includes(line.trim()));
}

function marginOf(text: string, opening: number): string {
  const lead = text.slice(lineStartOf(text, opening), opening);
  return (/^(?:[ \t>]|(?:[-+*]|\d+[.)])(?=[ \t]))*/.exec(lead)?.[0] ?? '').replace(/[^>\t]/g, ' ');
}
