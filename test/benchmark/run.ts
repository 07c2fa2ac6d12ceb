// CPU time of whole processes, as a multiple of `node -e 0` measured beside each run, so that figures from
// different machines, and from one machine under different loads, can be compared. Arguments give the sizes,
// and `documents`, `editor`, `work` or `graph` picks one part.
import { cpus } from 'node:os';
import { BIN, scratch } from '../support/scratch.js';
import { BACKLOGS } from './backlog.js';
import { measureEditor } from './editor.js';
import { HARD_GRAPHS, workGraph } from './graph.js';
import { library, PEERS, peerLibrary } from './library.js';

const words = process.argv.slice(2);
const numbers = words.map(Number).filter(Number.isInteger);
const sizes = numbers.length > 0 ? numbers : [10, 1000, 10_000];
const isWanted = (part) => words.includes(part) || words.length === numbers.length;
const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];

function cpuSeconds(folder, command, expected = 0) {
  const { status, stderr } = folder.exec('bash', [
    '-c',
    'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null 2>&1',
    'bash',
    ...command,
  ]);
  if (status !== expected) throw new Error(`${command.slice(0, 4).join(' ')} exited ${status}`);
  const [user, system] = stderr.trim().split(' ').map(Number);
  return user + system;
}

function startSeconds(folder) {
  return median([1, 2, 3].map(() => cpuSeconds(folder, [process.execPath, '-e', '0'])));
}

function starts(folder, command, { runs = 7, status = 0, before = () => {} } = {}) {
  const ratios = Array.from({ length: runs }, (_, run) => {
    before(run);
    return cpuSeconds(folder, command, status) / startSeconds(folder);
  });
  return median(ratios);
}

function peakMebibytes(folder, args) {
  const probe = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  return Number(folder.exec(process.execPath, ['--import', probe, BIN, ...args]).stderr.trim()) / 1024;
}

function report(name, measure, unit = 'starts') {
  console.log(`${name.padEnd(40)} ${measure().toFixed(1).padStart(7)} ${unit}`);
}

function measureNormark(count) {
  const folder = library(count).committed();
  const runs = count > 1000 ? 3 : 7;
  const check = (flags, options) => {
    const command = [process.execPath, BIN, 'check', ...flags];
    if (!flags.includes('--no-cache')) cpuSeconds(folder, command);
    return starts(folder, command, { runs, ...options });
  };
  report(`${count} documents, warm`, () => check([]));
  report(`${count} documents, staged, warm`, () => check(['--staged']));
  report(`${count} documents, cold`, () => check(['--no-cache'], { runs: 3 }));
  report(`${count} documents, cold, memory`, () => peakMebibytes(folder, ['check', '--no-cache']), 'MiB');
  const original = folder.read('docs/p5.md');
  const edit = (run) => folder.write('docs/p5.md', `${original}\nEdit ${run}.\n`);
  report(`${count} documents, prose edited`, () => check([], { status: 1, before: edit }));
  folder.generated();
  const editRule = (run) => folder.write('docs/p5.md', original.replace('step-3', `step-3-${run}`));
  report(`${count} documents, a rule edited`, () => check([], { status: 1, before: editRule }));
  const stage = (run) => {
    edit(run + runs);
    folder.generated().git('add', '--all');
  };
  report(`${count} documents, staged, one edited`, () => check(['--staged'], { before: stage }));
}

/** A site on which one page has a rule. */
function measureSite(count) {
  const command = [process.execPath, BIN, 'check', '--no-cache'];
  const cold = (options) =>
    starts(library(count, { declaring: 1, ...options }).committed(), command, { runs: 3 });
  report(`${count} documents, cold, one declares`, () => cold({}));
  report(`${count} documents, the same with no pack`, () => cold({ config: '' }));
}

function measurePeer(name, peer, count) {
  const title = `${count} documents, ${name}`;
  const { folder, paths } = peerLibrary(count, peer);
  if (folder.exec(name, [...peer.fill, ...paths]).status === 0)
    report(title, () => starts(folder, [name, ...peer.verify, ...paths]));
  else console.log(`${title.padEnd(40)} not installed`);
}

function measureWork(count) {
  const args = ['work', 'plan', '--issues', 'issues.json'];
  for (const [name, issueOf] of Object.entries(BACKLOGS)) {
    const folder = scratch({
      'issues.json': Array.from({ length: count }, (_, index) => issueOf(index + 1)),
    });
    report(`${count} issues, ${name}`, () => starts(folder, [process.execPath, BIN, ...args]));
    if (name === 'mixed') report(`${count} issues, memory`, () => peakMebibytes(folder, args), 'MiB');
  }
}

function measureGraph(count) {
  const folder = workGraph(count);
  const log = ['--events', 'log.jsonl'];
  const commands = { check: [], admit: ['split.json', ...log], schedule: log, replay: log, draw: log };
  for (const [name, rest] of Object.entries(commands)) {
    const args = ['graph', name, 'graph.json', ...rest];
    report(`${count} nodes, ${name}`, () => starts(folder, [process.execPath, BIN, ...args]));
    report(`${count} nodes, ${name}, memory`, () => peakMebibytes(folder, args), 'MiB');
  }
  for (const [shape, graphOf] of Object.entries(HARD_GRAPHS)) {
    const hard = graphOf(count);
    for (const name of ['admit', 'schedule']) {
      const command = [process.execPath, BIN, 'graph', name, 'graph.json', ...commands[name]];
      report(`${count} nodes, ${shape}, ${name}`, () => starts(hard, command, { runs: 3 }));
    }
  }
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
for (const count of isWanted('documents') ? sizes : []) {
  measureNormark(count);
  measureSite(count);
  if (count <= 1000) for (const [name, peer] of Object.entries(PEERS)) measurePeer(name, peer, count);
}
// A thousand edits of the largest project take too long to run unasked.
for (const count of isWanted('editor') ? sizes.filter((size) => size <= 1000 || numbers.length > 0) : [])
  await measureEditor(count, startSeconds, report);
if (isWanted('graph')) for (const count of sizes) measureGraph(count);
if (isWanted('work')) for (const count of sizes) measureWork(count);
