import type { CatalogueEntry } from '../../diagnostics/codes/entry.js';

export const WORK_CODES = {
  'actor-refused': { level: 'fatal', meaning: 'The act belongs to the holder of the claim, or to an owner.' },
  'approval-required': {
    level: 'fatal',
    meaning: 'An owner has not approved a gate that the act must pass.',
  },
  'claim-conflict': { level: 'error', meaning: 'An item or a part of its scope is already held.' },
  'claim-unclosed': {
    level: 'warning',
    meaning: 'A claim is held on an issue that is closed or not in the export.',
  },
  'class-mismatch': { level: 'warning', meaning: 'A declared `parallelism_class` is not the computed one.' },
  'dependency-abandoned': {
    level: 'error',
    meaning: 'An item waits for work that ended without its result.',
  },
  'dependency-cycle': { level: 'error', meaning: 'Items or nodes wait for each other, so none can finish.' },
  'dependency-foreign': {
    level: 'warning',
    meaning: 'An item waits for a repository that the export lacks.',
  },
  'dependency-prose': {
    level: 'warning',
    meaning: 'A dependency stands in the text of an issue, but not in its payload.',
  },
  'dependency-unknown': { level: 'error', meaning: 'An item waits for an issue that the export lacks.' },
  'evidence-invalid': {
    level: 'fatal',
    meaning: 'Evidence is too long, or replaces a fact that the engine records.',
  },
  'evidence-missing': { level: 'fatal', meaning: 'A move lacks evidence that the rules ask for.' },
  'export-incomplete': { level: 'warning', meaning: 'An export lacks a field, or may have been cut short.' },
  'export-invalid': {
    level: 'fatal',
    meaning: 'A file is not an export of issues, labels or pull requests.',
  },
  'form-invalid': { level: 'warning', meaning: 'An issue form cannot ask for a field under its name.' },
  'gate-unknown': { level: 'fatal', meaning: 'An approval names a gate that the item does not have.' },
  'holdup-dropped': {
    level: 'warning',
    meaning: "An item is held, though an earlier holder's question or blocker is open.",
  },
  'item-uncertain': {
    level: 'error',
    meaning: 'An export contradicts itself about an item, or leaves part of it out.',
  },
  'item-unknown': { level: 'fatal', meaning: 'A command names no work item of the export.' },
  'item-unready': { level: 'fatal', meaning: 'An item is not in a condition for the act.' },
  'label-missing': { level: 'error', meaning: 'An issue lacks a label that its payload requires.' },
  'label-unknown': {
    level: 'error',
    meaning: 'A payload requires a label that the repository does not have.',
  },
  'labels-unchecked': {
    level: 'warning',
    meaning: "Required labels were not compared with the repository's.",
  },
  'lease-expired': { level: 'error', meaning: 'The lease of a claim has ended.' },
  'lease-idle': { level: 'warning', meaning: 'The holder of a live claim has been silent for long.' },
  'lock-ignored': { level: 'warning', meaning: 'A payload has a lock that its receipts do not bear out.' },
  'nothing-free': { level: 'fatal', meaning: '`work next` found no item that can be claimed.' },
  'owners-missing': { level: 'fatal', meaning: 'Nobody can approve, because `work.owners` is empty.' },
  'parent-unknown': { level: 'warning', meaning: 'An item has a parent that the export lacks.' },
  'payload-ambiguous': {
    level: 'error',
    meaning: 'An issue has two payloads, or two answers to one question.',
  },
  'payload-missing': { level: 'error', meaning: 'An open issue has no payload.' },
  'receipt-ignored': { level: 'warning', meaning: 'A receipt comes from someone whose word does not count.' },
  'receipt-invalid': { level: 'error', meaning: 'A receipt is damaged, out of order or illegal.' },
  'recovery-refused': { level: 'fatal', meaning: 'A condition for recovering a claim fails or is unknown.' },
  'rules-invalid': {
    level: 'usage',
    meaning: "A project's work rules lack something that the engine needs.",
  },
  'scope-empty': { level: 'warning', meaning: 'Forbidden zones leave nothing of a scope.' },
  'scope-forbidden': { level: 'error', meaning: 'A changed path lies in a forbidden zone.' },
  'scope-invalid': {
    level: 'error',
    meaning: 'A scope entry is not a path, glob or domain inside the repository.',
  },
  'scope-outside': { level: 'error', meaning: 'A path lies outside the scope that should contain it.' },
  'scope-vague': {
    level: 'warning',
    meaning: 'A scope entry has syntax that counts as overlapping all it might.',
  },
  'serial-overlap': {
    level: 'warning',
    meaning: 'Two items that should be held one at a time are both held.',
  },
  'worktree-unknown': {
    level: 'warning',
    meaning: "Nothing shows that the checked branch holds a claim's work.",
  },
  'worktree-wrong': { level: 'fatal', meaning: "`work scope` was run in another worktree than the claim's." },
} as const satisfies Record<string, CatalogueEntry>;
