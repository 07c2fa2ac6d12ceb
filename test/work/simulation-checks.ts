import assert from 'node:assert/strict';

// What must hold in a simulated week. It is worked out from the issues and the raw receipts that a clone can see, with
// none of the engine's code.

export const PATHS = [
  'a',
  'a/one.ts',
  'b',
  'c',
  'd',
  'e',
  'f',
  'generated/x.ts',
  'generated/y.ts',
  'generated/z.ts',
];

const stateOf = ({ states }) => states.at(-1);
const issueIn = ({ issues }, number) => issues.find((one) => one.number === number);
const receiptsOf = ({ receipts }, number) => receipts.filter((one) => one.number === number);

function exclude(one, other) {
  const [top, otherTop] = [one, other].map(({ path }) => path.split('/')[0]);
  return top === otherTop || (one.isSerial && other.isSerial);
}

/** The receipts of an issue that nothing follows. */
function lastWords(view, number) {
  const chain = receiptsOf(view, number).filter(({ action }) => action !== 'approve');
  return chain.filter(({ id }) => !chain.some(({ previous }) => previous === id));
}

function holders(view) {
  return view.issues
    .filter(
      ({ number, state }) => state === 'OPEN' && !lastWords(view, number).some(({ terminal }) => terminal),
    )
    .flatMap((issue) => lastWords(view, issue.number).flatMap(({ claim }) => (claim ? issue : [])));
}

function isComplete(view, number) {
  const [{ state, stateReason }, ends] = [issueIn(view, number), lastWords(view, number)];
  const states = ends.map(stateOf);
  if (states.includes('failed') || states.includes('cancelled')) return false;
  if (state === 'OPEN') return states.includes('done') && stateReason !== 'REOPENED';
  const isDelivered =
    states.includes('done') || states.includes('review-ready') || !ends.some(({ claim }) => claim);
  return stateReason === 'COMPLETED' && isDelivered;
}

export function checkOverlaps(view, tally) {
  const isReported = ({ number }) =>
    view.findings.some(
      ({ code, message }) =>
        ['claim-conflict', 'receipt-invalid'].includes(code) && message.includes(`#${number}`),
    );
  for (const [index, one] of holders(view).entries())
    for (const other of holders(view)
      .slice(0, index)
      .filter((earlier) => exclude(one, earlier))) {
      tally.overlap = (tally.overlap ?? 0) + 1;
      assert.ok(
        isReported(one) || isReported(other),
        `#${one.number} and #${other.number} overlap unreported`,
      );
    }
}

export function checkPlan({ plan, entries, issues }, canClaim) {
  const stays = (issue) => {
    const { id, list, state, claimable, reasons } = entries[issue.number - 1];
    if (plan.attention.some((one) => one.id === id)) return true;
    if (list === 'closed') return state !== 'failed' && issue.stateReason !== 'REOPENED';
    return (
      claimable ||
      ['active', 'owner', 'gated'].includes(list) ||
      reasons.some(({ items }) => items?.length > 0)
    );
  };
  for (const issue of issues)
    assert.ok(issue.state !== 'OPEN' || stays(issue), `#${issue.number} has vanished`);
  for (const { id, claimable, after, wave } of entries) {
    assert.equal(claimable, canClaim(id), `\`claimable\` and \`claim\` disagree on ${id}`);
    assert.equal(wave === 1, claimable && after.length === 0, `the wave of ${id} contradicts its lane`);
  }
}

/** For a receipt that is about to be stored. */
export function checkAct(view, receipt, tally) {
  const { number, action, gates } = receipt;
  const issue = issueIn(view, number);
  const isApprovedAfter = (earlier, names) =>
    view.receipts
      .slice(view.receipts.indexOf(earlier) + 1)
      .some((one) => one.number === number && one.action === 'approve' && names.includes(one.gates[0]));
  const isWork =
    action === 'claim' || (action === 'move' && ['agent-working', 'done'].includes(stateOf(receipt)));
  if (isWork && issue.state === 'OPEN' && issue.blocker && !isComplete(view, issue.blocker)) {
    const ends = lastWords(view, issue.blocker);
    const isWaived = ends.length > 0 && ends.every((end) => isApprovedAfter(end, ['owner-decision']));
    assert.ok(
      isWaived || gates.includes('blocker-override'),
      `#${number} goes on before its blocker is complete`,
    );
    tally.waiver = (tally.waiver ?? 0) + 1;
  }
  if (action !== 'claim') return;
  const rival = holders(view).find((other) => exclude(issue, other));
  assert.ok(!rival, `#${number} is claimed beside #${rival?.number}`);
  const chain = receiptsOf(view, number);
  const raising = (link) =>
    link.states.length > 1 ? link : raising(chain.find(({ id }) => id === link.previous));
  for (const { previous, states, claim } of chain) {
    if (claim || states.length < 2 || !['needs-input', 'blocked'].includes(states[0])) continue;
    const raised = raising(chain.find(({ id }) => id === previous));
    assert.ok(
      isApprovedAfter(raised, ['owner-decision', 'blocker-override']),
      `#${number} starts without its answer`,
    );
    tally.handover = (tally.handover ?? 0) + 1;
  }
}
