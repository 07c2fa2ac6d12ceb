import { scratch } from './scratch.js';

export const TICKETS = `# Tickets

## States

<!-- normark table: TicketState -->
| State | Meaning | Terminal |
|---|---|---|
| \`new\` | Nobody has looked | no |
| \`triaged\` | It has an owner | no |
| \`closed\` | Nothing is left to do | yes |

## Moves

<!-- normark { machine: Ticket, states: TicketState, initial: new } -->
| From | Event | To |
|---|---|---|
| \`new\` | assign | \`triaged\` |
| \`triaged\` | resolve | \`closed\` |
`;

export const PACKED = 'packs:\n  agents: { include: "docs/**/*.md", out: generated/context }\n';

export function tickets(files = {}) {
  return scratch({ 'normark.yaml': PACKED, 'docs/tickets.md': TICKETS, ...files });
}

/** A Markdown table from rows whose cells are parted by ` ; `, with ' for a backtick. */
export function table(header, ...rows) {
  const line = (row) =>
    `| ${row
      .replaceAll("'", '`')
      .split(/(?<=^| );(?= |$)/)
      .map((cell) => cell.trim())
      .join(' | ')} |\n`;
  return `${line(header)}|${'---|'.repeat(line(header).split(' | ').length)}\n${rows.map(line).join('')}`;
}

export function declared(declaration, ...rows) {
  return `<!-- normark { ${declaration} } -->\n${table(...rows)}\n`;
}

export function region(options) {
  return `<!-- normark { region: ${options} } -->\n<!-- /normark -->\n`;
}
