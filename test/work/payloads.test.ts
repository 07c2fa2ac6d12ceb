import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { parse, stringify } from 'yaml';
import schema from '../../generated/schemas/WorkPayload.json' with { type: 'json' };
import { validate } from '../../tools/compile/schema/validate.js';
import { scanBody } from '../../tools/engines/work/core/payload/blocks.js';
import { tidy } from '../../tools/engines/work/core/payload/tidy.js';
import { builtInRules } from '../../tools/engines/work/core/rules/built-in.js';
import { work } from '../../tools/index.js';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { settings } from '../support/random.js';
import { block, codesOf, issue, listsOf, optionsFor, payload, planOf } from './samples.js';

const SOUND = payload(1, {
  allowed_files_or_domains: ['**/p1/*.ts'],
  forbidden_zones: ['.github', 'generated'],
});
const YAML = stringify(SOUND);
const RISKY = block({ ...SOUND, risk_class: 'high-risk' });
const lintOf = (body) => work.lint(optionsFor([issue(1, {}, { body })]));

const BODIES = {
  'fenced YAML': `\`\`\`yml\n${YAML}\`\`\``,
  'a fence with no language': `~~~\n${JSON.stringify(SOUND)}\n~~~`,
  'front matter after a BOM, with CRLF': `\ufeff---\n${YAML}---\nText`.replaceAll('\n', '\r\n'),
  'a fence in a list item': `- The payload:\n\n${block(SOUND).replace(/^/gm, '  ')}`,
  'a fence beside other code': `${block({ port: 80 })}\n\`\`\`js\nrun({ objective: 1 })\n\`\`\`\n${block(SOUND)}`,
  'a fence beside a quoted and a commented one': `${RISKY.replace(/^/gm, '> ')}\n\n<!--\n${RISKY}-->\n${block(SOUND)}`,
  'choices as people type them': block({
    ...SOUND,
    risk_class: ' Routine Docs ',
    parallelism_class: 'SAFE_PARALLEL',
  }),
};
for (const [name, body] of Object.entries(BODIES))
  test(`reads ${name}`, async () => assert.is(listsOf(await planOf([issue(1, {}, { body })])), 'parallel'));

const FAULTS = {
  'two payloads': [block(SOUND) + block(SOUND), 'payload-ambiguous'],
  'a null body': [null, 'payload-missing'],
  'a key that stands twice': [block(SOUND).replace('{', '{ "risk_class": "high-risk",'), 'key-duplicate'],
  'a trailing comma': [block(SOUND).replace('\n}', ',\n}'), 'syntax-invalid'],
  'a misspelt field': [block({ ...SOUND, priorty: 1 }), 'field-unknown'],
  'a reference that YAML takes for a comment': [
    `\`\`\`yaml\n${YAML.replace('parent_issue: null', 'parent_issue: #2')}\`\`\``,
    'value-ambiguous',
  ],
  'a reference to nothing': [
    block({ ...SOUND, dependencies: [{ kind: 'blocking', ref: 'soon' }] }),
    'field-invalid',
  ],
  'no parent and no rationale': [block({ ...SOUND, standalone_rationale: ' ' }), 'field-missing'],
  'an empty scope': [block({ ...SOUND, allowed_files_or_domains: [] }), 'field-invalid'],
  'an absolute path': [
    block({ ...SOUND, forbidden_zones: ['/etc'], allowed_files_or_domains: ['a'] }),
    'scope-invalid',
  ],
};
for (const [name, [body, code]] of Object.entries(FAULTS))
  test(`${name} goes to the owner, and is reported`, async () => {
    assert.equal(
      [listsOf(await planOf([issue(1, {}, { body })])), codesOf(await lintOf(body))],
      ['owner', [code]],
    );
  });

test('each of the 16 required fields is missed by name', async () => {
  const { required } = schema;
  assert.is(required.length, 16);
  for (const name of required) {
    const record = issue(1, {}, { payload: { ...SOUND, [name]: undefined } });
    const { diagnostics } = await work.lint(optionsFor(JSON.parse(JSON.stringify([record]))));
    assert.ok(
      diagnostics.some(({ code, message }) => code === 'field-missing' && message.includes(name)),
      name,
    );
  }
});

test('a fault is shown at its line in the body', async () => {
  const [{ file, line, source }] = (await lintOf(`One\r\n\r\n${block({ ...SOUND, objective: 1 })}`))
    .diagnostics;
  assert.equal([file, line, source], ['#1', 5, '  "objective": 1,']);
});

test('the issue form, filled in as GitHub renders it, gives the payload', async () => {
  const form = parse((await work.template(optionsFor([]))).form);
  const given = { ...SOUND, dependencies: [{ kind: 'informational', ref: '#7' }], priority: 2 };
  const answerTo = ({ id, attributes: { render } }) => {
    if (render === 'yaml') return `\`\`\`yaml\n${stringify(given[id])}\`\`\``;
    return render ? `\`\`\`${render}\n${given[id].join('\n')}\n\`\`\`` : (given[id] ?? '_No response_');
  };
  const body = form.body
    .map((element) => `### ${element.attributes.label}\r\n\r\n${answerTo(element)}`)
    .join('\r\n\r\n');
  const briefOf = (fields) => work.brief(optionsFor([issue(1, given, fields)], { id: 1 }));
  assert.equal(await briefOf({ body }), await briefOf({}));
  assert.is(new Set(form.body.map(({ id }) => id)).size, form.body.length);
});

test('the Markdown template is a payload, which is not ready until it is filled in', async () => {
  const { markdown } = await work.template(optionsFor([]));
  const { diagnostics } = await lintOf(markdown.replace(/^---\n[\s\S]*?\n---\n/, ''));
  assert.ok(diagnostics.some(({ message }) => message === '`objective` is empty'));
});

test('the quick scan finds the fences that a Markdown parser finds outside quotes', () => {
  const pieces = [
    'Prose',
    '# Title',
    '```\na\n```',
    '````json\n```\nb\n```\n````',
    '~~~\nc\n~~~',
    '> ```\n> d\n> ```',
    '<!--\n```\ne\n```\n-->',
    '- item\n\n  ```\n  f\n  ```',
    '1. ```\n   g\n   ```',
    'Prose\n\n    ```\n    h\n    ```',
    '<details>',
    '</details>',
    '`` i ``` ``',
  ];
  const fencesIn = (node, body) => {
    if (node.type === 'code')
      return /^(?:```|~~~)/.test(body.slice(node.position.start.offset)) ? [node.value] : [];
    return node.type === 'blockquote' ? [] : (node.children ?? []).flatMap((child) => fencesIn(child, body));
  };
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
      const body = parts.join('\n\n');
      assert.equal(
        scanBody(body).blocks.map(({ text }) => text),
        fencesIn(parseMarkdown(body), body),
      );
    }),
    settings(200),
  );
});

test('a payload that passes for clean needs no tidying, and has no violation', () => {
  const rules = builtInRules();
  const odd = fc.constantFrom(undefined, null, 1, 1.5, 'a', ' a', 'high-risk', 'High Risk', 'blocking', {});
  const dependency = fc.record({ kind: odd, ref: odd, note: odd, other: odd }, { requiredKeys: [] });
  const field = fc.constantFrom(...Object.keys(SOUND), 'priority', 'other');
  const value = fc.oneof(odd, fc.array(fc.oneof(odd, dependency), { maxLength: 1 }));
  assert.ok(rules.isClean({ ...SOUND, dependencies: [{ kind: 'blocking', ref: 2 }] }));
  fc.assert(
    fc.property(field, value, (name, changed) => {
      const given = JSON.parse(JSON.stringify({ ...SOUND, [name]: changed }));
      if (!rules.isClean(given)) return;
      assert.equal(tidy(given, { kind: 'schema', name: rules.payload.name }, rules.model), given);
      assert.equal(validate(given, rules.payload, rules.model), []);
    }),
    settings(2000),
  );
});

test.run();
