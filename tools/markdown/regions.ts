import { type Finding, finding } from '../diagnostics/diagnostic.js';
import type { Comment } from './comments.js';
import type { Region } from './document.js';

/**
 * Pairs the markers among the comments of one container. Markers never pair across containers or across
 * another opening marker, since everything between a pair is overwritten.
 */
export function pairRegions(
  file: string,
  comments: readonly Comment[],
): { regions: Region[]; findings: Finding[] } {
  const markers = comments.filter(({ type }) => type === 'region' || type === 'end');
  const regions: Region[] = [];
  const findings: Finding[] = [];
  for (const [index, marker] of markers.entries()) {
    const place = { file, ...marker.span };
    const next = markers[index + 1];
    if (marker.type !== 'region') {
      if (markers[index - 1]?.type === 'region') continue;
      const help = 'remove it, or put `<!-- normark region: SOURCE -->` above, at the same indentation.';
      findings.push(finding('region-invalid', place, 'this end marker closes no region', help));
    } else if (next?.type !== 'end') {
      const message = next
        ? `another region opens on line ${next.span.line} before this one ends`
        : 'this region never ends';
      const help = 'put `<!-- /normark -->` where the generated text ends, at the same indentation.';
      findings.push(finding('region-unclosed', place, message, help));
    } else if (marker.directive) {
      regions.push({
        ...marker.directive,
        content: [marker.range[1], next.range[0]],
        lastLine: next.span.line,
      });
    }
  }
  return { regions, findings };
}
