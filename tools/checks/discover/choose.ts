import { groupBy } from '../../data/group.js';
import { compareText } from '../../diagnostics/order.js';
import { languageOf } from '../../source/languages.js';
import { affinityOf, stemsOf } from './affinity.js';
import type { Candidate } from './candidates.js';
import { evidenceOf } from './evidence.js';
import type { NameIndex } from './name-index.js';
import type { Offer } from './offers.js';

/** One block, or several of a page that list parts of one thing, and the code that they seem to describe. */
export interface Fit {
  readonly candidates: readonly [Candidate, ...Candidate[]];
  readonly offer: Offer;
  readonly shared: ReadonlySet<string>;
  readonly coded: ReadonlySet<string>;
  /** How far their titles agree, from 0 to 1. */
  readonly affinity: number;
  /** The share of all their names that both have, raised where their titles agree. */
  readonly likelihood: number;
}

export function chooseFits(offers: readonly Offer[], index: NameIndex): Fit[] {
  const fits = offers.flatMap((offer) =>
    offer.nameSets.flatMap((coded) =>
      index.overlaps(coded).map(([candidate, shared]) => fitOf([candidate], offer, shared, coded)),
    ),
  );
  const chosen = [
    ...groupBy(fits.filter(suitsKind).sort(likeliestFirst), ({ candidates }) => candidates[0].block).values(),
  ].flatMap(bestOf);
  return joinParts(chosen).filter(isLikely).sort(likeliestFirst);
}

function likeliestFirst(left: Fit, right: Fit): number {
  const lengthOf = ({ offer }: Fit): number =>
    'source' in offer ? (offer.source.split('#')[1] ?? '').split('.').length : 0;
  return (
    right.likelihood - left.likelihood ||
    lengthOf(left) - lengthOf(right) ||
    compareText(left.offer.place.file, right.offer.place.file)
  );
}

function suitsKind({ candidates: [{ kind, document }], offer }: Fit): boolean {
  if ('env' in offer) return kind !== 'machine' && offer.page === document.file;
  if (kind !== 'machine') return true;
  return (
    offer.hasMoves ||
    offer.value.shape === 'enum' ||
    offer.value.shape === 'list' ||
    offer.place.file.endsWith('.prisma')
  );
}

function documentedIn(candidates: readonly Candidate[]): number {
  return new Set(candidates.flatMap(({ names }) => [...names])).size;
}

function fitOf(
  candidates: Fit['candidates'],
  offer: Offer,
  shared: ReadonlySet<string>,
  coded: ReadonlySet<string>,
): Fit {
  const [first] = candidates;
  const overlap = shared.size / (documentedIn(candidates) + coded.size - shared.size);
  const hasMoves = first.kind === 'machine' && 'source' in offer && offer.hasMoves;
  // What the program reads outranks an example of it.
  const bonus = (hasMoves ? 0.3 : 0) + ('env' in offer ? 0.1 : 0) + (first.key === undefined ? 0.02 : 0);
  // A form or a component repeats the names of what it shows.
  const penalty = /\.[jt]sx$/.test(offer.place.file) ? 0.15 : 0;
  const affinity = affinityOf(first, 'source' in offer ? offer.source : '#environment variable');
  const likelihood = overlap * (1 - 0.5 / evidenceOf(shared)) + 0.3 * affinity + bonus - penalty;
  return { candidates, offer, shared, coded, affinity, likelihood };
}

/** The best fit of one block, and each namesake in another language that differs, as a database schema may. */
function bestOf(fits: readonly Fit[]): Fit[] {
  const best = fits.find(isLikely) ?? fits[0];
  if (!best || hasManyRivals(best, fits)) return [];
  const namesakes = fits.filter(
    (fit) =>
      fit.candidates[0] === best.candidates[0] &&
      nameOf(fit) !== '' &&
      nameOf(fit) === nameOf(best) &&
      isLikely(fit),
  );
  const languages = groupBy([best, ...namesakes], ({ offer }) => languageOf(offer.place.file));
  const [, ...twins] = [...languages.values()].flatMap((group) => group.slice(0, 1));
  const differs = ({ coded }: Fit): boolean =>
    coded.size !== best.coded.size || [...coded].some((name) => !best.coded.has(name));
  return [best, ...twins.filter((twin) => differs(twin) && !isSubset(twin))];
}

function nameOf({ offer }: Fit): string {
  return 'source' in offer ? stemsOf(offer.source.split(/[#./]/).at(-1) ?? '').join() : '';
}

/** Where many things have the same fields and the titles do not tell them apart, any choice is likely to be wrong. */
function hasManyRivals(best: Fit, fits: readonly Fit[]): boolean {
  const close = fits.filter(({ likelihood }) => Math.abs(best.likelihood - likelihood) < 0.01);
  return new Set(close.map(nameOf)).size > 3;
}

/** Joins the blocks of one page that each list other names of the same code. */
function joinParts(fits: readonly Fit[]): Fit[] {
  const byCode = [...groupBy(fits, ({ coded }) => coded).values()];
  const groups = byCode.flatMap((same) => [
    ...groupBy(same, ({ candidates: [first] }) => first.document).values(),
  ]);
  return groups.flatMap((group) => {
    const parts: Fit[] = [];
    const listed = new Set<string>();
    for (const fit of group.toSorted((left, right) => right.shared.size - left.shared.size)) {
      const isNew = [...fit.shared].filter((name) => listed.has(name)).length * 4 <= fit.shared.size;
      if (!isNew || fit.candidates[0].kind === 'machine') continue;
      parts.push(fit);
      for (const name of fit.shared) listed.add(name);
    }
    const [lead, ...others] = parts.toSorted(
      (left, right) => left.candidates[0].block.line - right.candidates[0].block.line,
    );
    if (!lead || others.length === 0) return group;
    const joined = fitOf(
      [lead.candidates[0], ...others.map(({ candidates }) => candidates[0])],
      lead.offer,
      listed,
      lead.coded,
    );
    return [joined, ...group.filter((fit) => !parts.includes(fit))];
  });
}

/** The document lists too little of the code to be meant as all of it. */
export function isSubset({ shared, coded }: Fit): boolean {
  return shared.size < coded.size * 0.6;
}

function isLikely(fit: Fit): boolean {
  const { candidates, offer, shared, coded, affinity } = fit;
  const evidence = evidenceOf(shared) + 2 * affinity;
  const [ofDocs, ofCode] = [shared.size / documentedIn(candidates), shared.size / coded.size];
  if ('env' in offer) return ofDocs >= 0.6;
  if (isSubset(fit)) return ofDocs >= 0.8 && ofCode >= 0.25 && evidence >= (affinity > 0 ? 5 : 8);
  // Where the titles say nothing, the names must say more.
  if (affinity === 0 && ofDocs * ofCode < 0.7) return evidence >= 6;
  return evidence >= 3 && (ofDocs >= 0.7 || evidence >= 4.5);
}
