import { CASES_SCHEMA_PATH, CONFIG_SCHEMA_PATH } from './editor-schemas.js';

export const STARTER_CONFIG = `# yaml-language-server: $schema=${CONFIG_SCHEMA_PATH}

# Every key is optional. These are the defaults:
# docs: ["*.md", "*.mdx", "docs/**/*.md", "docs/**/*.mdx"]
# fixtures: ["fixtures/**/*.cases.{yaml,yml,json}"]
# generated: generated
`;

/** It has no schema, since that output would need zod to be installed. */
export const STARTER_FILES: Readonly<Record<string, string>> = {
  'docs/example-rules.md': `# Example rules

A comment above each table gives it a kind and a name. Change a cell, and run \`normark check\`.
Once you have rules of your own, delete this page and its cases.

## States

<!-- normark table: ArticleState -->

| State       | Meaning               | Terminal |
| ----------- | --------------------- | -------- |
| \`draft\`     | Being written         | no       |
| \`in-review\` | Waiting for an editor | no       |
| \`published\` | Anyone can read it    | yes      |

## Moves

<!-- normark { machine: Article, states: ArticleState, initial: draft } -->

| From        | Event   | To          |
| ----------- | ------- | ----------- |
| \`draft\`     | submit  | \`in-review\` |
| \`in-review\` | return  | \`draft\`     |
| \`in-review\` | approve | \`published\` |
`,
  'fixtures/example-rules.cases.yaml': `# yaml-language-server: $schema=../${CASES_SCHEMA_PATH}
cases:
  - name: an article is published after a second review
    machine: Article
    path: [draft, in-review, draft, in-review, published]
  - name: review cannot be skipped
    machine: Article
    path: [draft, published]
    expect: transition-forbidden
`,
};
