import { checked, declared, type Example, type Examples, lines } from './example.js';

function validated(remedy: string, value: string): Example {
  return checked(remedy, declared('schema: Server, optional: none', 'Field | Type', 'port | integer'), {
    'normark.yaml': lines('validate:', '  - { files: server.json, schema: Server }'),
    'server.json': lines(value),
  });
}

/** Each row tests two inputs that stand far apart, so no row is settled until half of the inputs are. */
function tangledClassifier(rows: number): string {
  const columns = Array.from({ length: rows * 2 }, (_, column) => column);
  const row = (index: number): string =>
    [...columns.map((column) => (column % rows === index ? 'yes' : '-')), `r${index}`].join(' | ');
  const header = [...columns.map((column) => `In${column}`), 'Result'].join(' | ');
  return declared('classifier: Route', header, ...columns.slice(0, rows).map(row));
}

export const VALUE_EXAMPLES = {
  'type-unknown': checked(
    'Use a built-in type or the name of a definition. For a document that must stay as it is, `aliases` explains its words and `types` overrides a cell.',
    declared('schema: Server, optional: none', 'Field | Type', 'port | a small number'),
  ),
  'field-missing': validated('Add the field, or make its row optional.', '{}'),
  'field-invalid': validated("Correct the value, or widen the field's type.", '{ "port": "80" }'),
  'field-unknown': validated(
    'Remove the field, give it a row, or declare the schema with `open: true`.',
    '{ "port": 80, "host": "a" }',
  ),
  'number-shortened': checked(
    'Put a version in quotes. Write an amount without its last zero.',
    lines('<!-- normark data: Supported -->', '```yaml', 'python: [3.9, 3.10]', '```'),
  ),
  'rule-gap': checked(
    'Add a row for the input that is shown, or a last row of dashes.',
    declared('classifier: Route', 'Urgent | Result', 'yes | page'),
  ),
  'rule-shadowed': checked(
    'Move the row above those that cover it, or remove it. The first matching row wins.',
    declared('classifier: Route', 'Urgent | Result', '- | queue', 'yes | page'),
  ),
  'rule-overlap': checked(
    'End one range before the other starts. Until then, the first matching row wins.',
    declared('classifier: Plan', 'Seats | Result', '1–5 | small', '5–10 | large', 'otherwise | custom'),
  ),
  'rule-unchecked': checked(
    'Split the table, or put the columns that one row tests side by side.',
    tangledClassifier(20),
  ),
} satisfies Examples;
