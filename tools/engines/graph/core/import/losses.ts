import type { Graph } from '../../../../../generated/spec/graph-structure.schemas.js';
import { groupBy } from '../../../../data/group.js';
import { type Finding, finding, wholeFile } from '../../../../diagnostics/diagnostic.js';
import { quote } from '../../../../diagnostics/wording.js';
import type { Item } from '../../../work/core/backlog/item.js';
import { listIds } from '../../../work/core/names.js';
import { holdersOver, otherObstaclesTo } from './holds.js';
import { usablePayload } from './node.js';
import { type Family, hasNode } from './ties.js';

interface Loss {
  affects(item: Item, family: Family): boolean;
  readonly what: string;
  readonly help: string;
}

const LOSSES: readonly Loss[] = [
  {
    affects: (item) => !usablePayload(item),
    what: 'no payload could be used, so the contract is empty',
    help: '`normark work lint` says why. Mend the issues, or fill in the nodes.',
  },
  {
    affects({ id }, { backlog, parentOf }) {
      const parent = parentOf.get(id);
      return parent !== undefined && !backlog.items.has(parent);
    },
    what: 'the export lacks the parent, so the node is a root and inherits nothing',
    help: 'export the issues with `--state all`, and a `--limit` that covers them.',
  },
  {
    affects: ({ id }, family) =>
      (family.relations.replacedBy.get(id) ?? []).filter((one) => hasNode(family, one)).length > 1,
    what: 'several issues supersede it, and only the first is recorded',
    help: 'supersede it with one node, and make the others children of that.',
  },
  {
    affects: (item, { backlog }) => holdersOver(item, backlog).length > 0,
    what: 'a live claim is in the way, and the graph will not see it end',
    help: 'each node waits for a condition such as `the claim on #1 has ended`. Record it when that is so.',
  },
];

/** A warning for each way in which the graph says less than the issues do. */
export function lossesOf(open: readonly Item[], family: Family, { conflicts = [] }: Graph): Finding[] {
  const { backlog } = family;
  const warn = (ids: readonly string[], what: string, help: string): Finding[] =>
    ids.length > 0
      ? [finding('import-inexact', wholeFile(backlog.source.file), `for ${listIds(ids)}, ${what}`, help)]
      : [];
  const obstacles = open.flatMap((item) =>
    otherObstaclesTo(item, backlog).map((code) => ({ id: item.id, code })),
  );
  return [
    ...LOSSES.flatMap(({ affects, what, help }) =>
      warn(
        open.filter((item) => affects(item, family)).map(({ id }) => id),
        what,
        help,
      ),
    ),
    ...[...groupBy(obstacles, ({ code }) => code)].flatMap(([code, items]) =>
      warn(
        items.map(({ id }) => id),
        `${quote(code)} stops a claim, and the graph will not see it settled`,
        `settle it and import again, or record the condition ${quote(`${code} is settled for ${items[0].id}`)}.`,
      ),
    ),
    ...conflicts.flatMap(({ id, nodes }) =>
      warn(
        nodes,
        `the serial group ${quote(id)} takes turns action by action, not issue by issue`,
        'to have one accepted before the next starts, add a DEPENDS_ON relation.',
      ),
    ),
  ];
}
