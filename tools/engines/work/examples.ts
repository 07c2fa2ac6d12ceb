import { type Example, type Examples, lines } from '../../diagnostics/examples/example.js';

const PAYLOAD = {
  objective: 'Show cart totals',
  parent_issue: null,
  standalone_rationale: 'A small change',
  dependencies: [],
  required_labels: [],
  execution_surface: 'codex-local-repo-executor',
  risk_class: 'routine-docs',
  parallelism_class: 'safe-parallel',
  allowed_files_or_domains: ['src/**'],
  forbidden_zones: [],
  validation_commands: ['npm test'],
  acceptance_criteria: ['The total includes tax'],
  closeout_receipt_requirements: ['merge_commit'],
  approval_gates: [],
  lock_lease: null,
  retry_policy: 'Once',
  rollback_expectations: 'Revert it',
};

const LOCK = {
  lock_id: 'lock-1',
  work_item_id: '#1',
  claimed_by: 'agent-b',
  execution_surface: 'codex-local-repo-executor',
  branch: 'totals',
  base_commit: '1a2b3c4',
  claimed_at: '2030-01-01T00:00:00Z',
  lease_expires_at: '2030-01-01T02:00:00Z',
  stale_after_minutes: 120,
  renewal_count: 0,
  state: 'claimed',
};

const OWNED = { 'normark.yaml': lines('work:', '  owners: [maintainer]') };
const CLAIM = 'claim 1 --as agent-a --now 2030-01-01T00:00:00Z';
const CLAIM_IN_A_WORKTREE = [
  'git worktree add --quiet totals',
  `(cd totals && normark work ${CLAIM} --issues ../issues.json)`,
];
const LATER = '--now 2030-01-01T03:00:00Z';

function issue(changes: object = {}, fields: object = {}): object {
  return {
    number: 1,
    state: 'OPEN',
    stateReason: '',
    labels: [],
    ...fields,
    payload: { ...PAYLOAD, ...changes },
  };
}

function withBody(body: string, fields: object = {}): object {
  return { number: 1, state: 'OPEN', body, ...fields };
}

function needing(ref: string): object {
  return issue({ dependencies: [{ kind: 'blocking', ref }] });
}

/** Each of `acts` is what follows `normark work`, unless it is a line for another program. */
function example(
  remedy: string,
  issues: readonly object[],
  acts: readonly string[] = ['lint'],
  files: Example['files'] = {},
): Example {
  const records = issues.map((record) =>
    JSON.stringify(record, null, 2).replace(/\n {5,}|\n {4}(?=[\]}])/g, ' '),
  );
  return {
    remedy,
    files: { 'issues.json': `[${records.join(', ')}]\n`, ...files },
    commands: acts.map((act) =>
      /^(?:echo|git|rm) |^\(/.test(act) ? act : `normark work ${act} --issues issues.json`,
    ),
  };
}

const BLOCK = '```yaml\nobjective: One of two\n```\n';

export const WORK_EXAMPLES = {
  'actor-refused': example(
    'Leave the act to the holder or an owner. To take a claim over, have `ownership-transfer` approved, and renew.',
    [issue()],
    [CLAIM, 'release 1 --as agent-b'],
  ),
  'approval-required': example(
    'Have one of `work.owners` run `normark work approve` with the gate that the message names.',
    [issue({ risk_class: 'high-risk' })],
    [CLAIM],
  ),
  'claim-conflict': example(
    'Take another item. If two clones have both claimed, one holder releases.',
    [issue()],
    [CLAIM, 'claim 1 --as agent-b'],
  ),
  'claim-unclosed': example('Move the item to a final state, so that its receipts say how it ended.', [
    issue({ lock_lease: LOCK }, { state: 'CLOSED' }),
  ]),
  'class-mismatch': example(
    'Nothing is owed, since the computed class counts. Correct the declared one if it misleads.',
    [issue({ allowed_files_or_domains: ['package.json'] })],
  ),
  'dependency-abandoned': example('Drop the dependency, or point it at the issue that took over.', [
    needing('#2'),
    issue({}, { number: 2, state: 'CLOSED', stateReason: 'NOT_PLANNED' }),
  ]),
  'dependency-cycle': example('Remove one dependency or parent on the path that the message gives.', [
    needing('#2'),
    { ...needing('#1'), number: 2 },
  ]),
  'dependency-foreign': example("Append the other repository's export to this one.", [
    needing('example/billing#7'),
  ]),
  'dependency-prose': example(
    'List it under `dependencies`: as `blocking` if the item must wait, or else as `informational`.',
    [withBody(`Depends on #2.\n\n\`\`\`json\n${JSON.stringify(PAYLOAD)}\n\`\`\``)],
  ),
  'dependency-unknown': example(
    'Correct the number, or export closed issues too. For a pull request, use the REST export.',
    [needing('#99')],
  ),
  'evidence-invalid': example(
    'Leave out what the engine records by itself, and give long output as a link.',
    [issue()],
    [`${CLAIM} --evidence lease=forever`],
  ),
  'evidence-missing': example(
    'Give each key that the refusal lists, as `--evidence KEY=TEXT`.',
    [issue()],
    [CLAIM, 'release 1 --as agent-a'],
  ),
  'export-incomplete': example(
    'Add the named fields to `--json`, and give `gh` a `--limit` that covers every issue.',
    [issue()],
  ),
  'export-invalid': example('Export again, with at least `--json number,state,body`.', [
    { number: 1, title: 'Show cart totals' },
  ]),
  'form-invalid': {
    remedy: 'Rename the field in your rules, or use `normark work template markdown` in place of a form.',
    files: {},
    commands: [
      'normark init --preset work',
      "sed -i.old 's/`retry_policy`/`password_hint`/' docs/work-rules/work-payload.md",
      'normark work template form',
    ],
  },
  'gate-unknown': example(
    'Use the name that `normark work why`, or the refusal, gives.',
    [issue()],
    ['approve 1 hihg-risk --as maintainer'],
    OWNED,
  ),
  'holdup-dropped': example(
    'An owner answers with `normark work approve ID owner-decision`, or posts the answer that this clone lacks.',
    [issue({ lock_lease: { ...LOCK, state: 'needs-input' } })],
    [
      'release 1 --as agent-b --evidence residue=none',
      'approve 1 owner-decision --as maintainer --evidence answer=Yes',
      CLAIM,
      'rm .git/normark/receipts/*/*-approve-*',
      'lint --now 2030-01-01T00:00:00Z',
    ],
    OWNED,
  ),
  'item-uncertain': example('Export again. Pages that shift during an export can repeat an issue.', [
    issue(),
    issue({}, { state: 'CLOSED' }),
  ]),
  'item-unknown': example('Correct the number, or export the issue too.', [issue()], ['why 2']),
  'item-unready': example(
    '`normark work why` gives the smallest step that would free the item.',
    [needing('#99')],
    [CLAIM],
  ),
  'label-missing': example('Label the issue, or take the label out of `required_labels`.', [
    issue({ required_labels: ['docs'] }),
  ]),
  'label-unknown': example(
    'Require a label that the repository has. Only a maintainer should add one.',
    [issue({ required_labels: ['docs'] }, { labels: ['docs'] })],
    ['lint --labels labels.json'],
    { 'labels.json': '[{ "name": "bug" }]\n' },
  ),
  'labels-unchecked': example('Pass `--labels FILE`, from `gh label list --limit 1000 --json name`.', [
    issue({ required_labels: ['docs'] }, { labels: ['docs'] }),
  ]),
  'lease-expired': example(
    'The holder releases the claim, or anyone recovers it. Then it can be claimed again.',
    [issue()],
    [CLAIM, `lint ${LATER}`],
  ),
  'lease-idle': example(
    'Ask whether the holder is still at work. A renewal, or any move, ends the warning.',
    [issue()],
    [`${CLAIM} --lease 600`, `lint ${LATER}`],
  ),
  'lock-ignored': example(
    'Set `lock_lease` to null: once an item has receipts, only they count.',
    [issue()],
    [CLAIM, `echo '${JSON.stringify([issue({ lock_lease: LOCK })])}' > issues.json`, 'lint'],
  ),
  'nothing-free': example(
    '`normark work plan` shows what each item waits for. Try again when a claim has ended, or an owner has decided.',
    [issue({ risk_class: 'high-risk' })],
    ['next --as agent-a'],
  ),
  'owners-missing': example(
    'List the GitHub logins of the owners under `work.owners`.',
    [issue()],
    ['approve 1 high-risk --as maintainer'],
  ),
  'parent-unknown': example('Correct `parent_issue`, or export the parent too.', [
    issue({ parent_issue: '#99' }),
  ]),
  'payload-ambiguous': example('Keep one payload. Quote an old one with `>`, and it no longer counts.', [
    withBody(`${BLOCK}\n${BLOCK}`),
  ]),
  'payload-missing': example(
    'Paste a payload from `normark work draft ID`. If most issues are not for agents, turn the code off under `severity`.',
    [withBody('The total is wrong.')],
  ),
  'receipt-ignored': example(
    'If the receipt should count, add the author of its comment to `work.trusted`.',
    [issue({}, { comments: [{ author: 'passer-by', body: '```json normark-receipt\n{}\n```' }] })],
  ),
  'receipt-invalid': example(
    'Restore the receipt from its comment or another clone. Remove it only if you know that nobody works under it.',
    [issue()],
    ['lint --receipts receipts'],
    { 'receipts/000001/1-claim-0123456789abcdef0123.json': '{ "version": 1,\n' },
  ),
  'recovery-refused': example(
    'Pass `--prs` and `--worktree`, and clear what they show. An owner can also release the claim.',
    [issue()],
    [CLAIM, `recover 1 --as agent-b ${LATER}`],
  ),
  'rules-invalid': example(
    'Restore what the message names. `normark init --preset work` writes any page that is absent.',
    [issue()],
    ['plan'],
    { 'normark.yaml': lines('work:', '  rules: docs/none') },
  ),
  'scope-empty': example('Narrow the forbidden zones, since they win over the allowed paths.', [
    issue({ forbidden_zones: ['src/'] }),
  ]),
  'scope-forbidden': example(
    'Undo the change.',
    [issue({ forbidden_zones: ['src/payments/'] })],
    ['scope 1 --base HEAD'],
    { 'src/payments/card.ts': '' },
  ),
  'scope-invalid': example('Give each path an entry of its own, from the top of the repository.', [
    issue({ allowed_files_or_domains: ['../shop/src'] }),
  ]),
  'scope-outside': example(
    'Undo the change, or widen the payload. After a claim, that needs the approval `scope-growth`.',
    [issue()],
    ['scope 1 --base HEAD'],
    { 'docs/cart.md': '' },
  ),
  'scope-vague': example(
    'Write the entry with `*`, `?`, `**`, `{a,b}` and `[a-c]`, and put exceptions in `forbidden_zones`.',
    [issue({ allowed_files_or_domains: ['src/!(payments)/**'] })],
  ),
  'serial-overlap': example(
    'Release one of the claims, or merge their work one at a time. No new claim is made beside them.',
    [1, 2].map((number) =>
      issue(
        {
          allowed_files_or_domains: [`generated/${number}.ts`],
          lock_lease: { ...LOCK, work_item_id: `#${number}` },
        },
        { number },
      ),
    ),
    ['lint --now 2030-01-01T00:00:00Z'],
  ),
  'worktree-unknown': example(
    "Check out the claim's branch. If the work has moved, its holder renews the claim from there.",
    [issue()],
    [...CLAIM_IN_A_WORKTREE, 'git worktree remove totals', 'scope 1 --base HEAD'],
  ),
  'worktree-wrong': example(
    'Run it in the worktree that the message names. If the work has moved, its holder renews the claim from there.',
    [issue()],
    [...CLAIM_IN_A_WORKTREE, 'scope 1 --base HEAD'],
  ),
} satisfies Examples;
