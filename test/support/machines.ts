import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** A declared state diagram, whose first statement is on line 4. */
export function drawn(declaration, ...lines) {
  const body = lines.map((line) => `  ${line}\n`).join('');
  return `<!-- normark { ${declaration} } -->\n\`\`\`mermaid\nstateDiagram-v2\n${body}\`\`\`\n`;
}

/** Each move as `from>to event [guard]`. */
export function labelled({ transitions }) {
  return transitions.map(({ from, to, event, guard }) =>
    [`${from}>${to}`, event, guard && `[${guard}]`].filter(Boolean).join(' '),
  );
}

/** Mermaid's own parser. Its package exports only a plugin, so it is reached by path. */
export async function loadStateParser() {
  const entry = pathToFileURL(createRequire(import.meta.url).resolve('@mermaid-js/diagram-state'));
  return (await import(new URL('./parser/index.js', entry).href)).parseState;
}
