import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

// The package exports only its plugin, so its parser is reached by path.
const entry = pathToFileURL(createRequire(import.meta.url).resolve('@mermaid-js/diagram-flowchart'));
export const { parseFlowchart } = await import(new URL('./parser/index.js', entry).href);
