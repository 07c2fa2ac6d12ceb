import { stringify } from 'yaml';
import { issue, needs, payload, scope } from '../work/samples.js';

const mixed = (number) => ({
  ...scope(`src/p${number % 700}/**/*.ts`),
  ...(number % 3 === 0 && needs(number - 1)),
});

/** For each shape of backlog, the issue with a given number. */
export const BACKLOGS = {
  mixed: (number) => issue(number, mixed(number)),
  'one chain': (number) => issue(number, number > 1 ? needs(number - 1) : {}),
  'one scope': (number) => issue(number, scope('src/**')),
  'mixed, in YAML': (number) =>
    issue(number, {}, { body: `\`\`\`yaml\n${stringify(payload(number, mixed(number)))}\`\`\`` }),
};
