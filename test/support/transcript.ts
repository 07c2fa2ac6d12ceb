import { readFileSync } from 'node:fs';
import { parseMarkdown } from '../../tools/markdown/parse.js';
import { BIN, REPOSITORY } from './scratch.js';

export function fencesIn(page) {
  const { children } = parseMarkdown(readFileSync(`${REPOSITORY}/${page}`, 'utf8'));
  return children.filter(({ type }) => type === 'code');
}

export function examplesIn(page, language) {
  return fencesIn(page)
    .filter(({ lang }) => lang === language)
    .map(({ value }) => `${value}\n`);
}

/** Types the commands of each transcript into one shell, and returns the transcripts that come of it. */
export function retype(transcripts, folder) {
  const script = transcripts.map((shown) =>
    shown
      .match(/^\$ (?:.*\\\n)*.*\n/gm)
      .map((command) => `cat <<'TYPED'\n${command}TYPED\n${command.slice(2)}`)
      .join(''),
  );
  const prelude = `exec 2>&1; normark() { node '${BIN}' "$@"; }\n`;
  return folder.exec('bash', ['-c', prelude + script.join("printf '\\0'\n")]).stdout.split('\0');
}
