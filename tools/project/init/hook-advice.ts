import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { stringify as toToml } from 'smol-toml';
import { stringify as toYaml } from 'yaml';
import { shellWord } from '../../diagnostics/wording.js';
import { nameOf } from '../named-file.js';
import { unlessRefused } from '../refusal.js';
import { openRepository } from '../stores/git.js';
import { findTop } from '../stores/git-folder.js';
import { attempt, isFailure } from '../stores/store.js';
import type { Advice } from './advice.js';

/** Where git looks for hooks. The paths are absolute. */
interface HookFolder {
  readonly path: string;
  /** `core.hooksPath` has moved it. */
  readonly isMoved: boolean;
  /** It lies outside the repository, so others probably run its hooks too. */
  readonly isShared: boolean;
  /** `core.hooksPath` names no folder, which turns all hooks off. `path` is then the usual folder. */
  readonly isOff?: boolean;
}

/** The shell script that runs before a commit. */
interface Script {
  readonly file: string;
  /** Absent if there is no such file yet. */
  readonly text?: string;
  /** Then it must be executable. */
  readonly isRunByGit: boolean;
}

/** A program that runs hooks from a file of its own. */
interface Manager {
  /** From the top of the repository. */
  readonly files: readonly string[];
  /** Matches a hook script that starts it. */
  readonly call: RegExp;
  lines(command: string, file: string): string[];
}

const PURPOSE = 'check each commit';

const MANAGERS: readonly Manager[] = [
  { files: ['.pre-commit-config.yaml'], call: /hook-impl|pre[-_]commit run/, lines: preCommitLines },
  {
    files: ['yml', 'yaml', 'json', 'jsonc', 'toml'].flatMap((extension) =>
      ['', '.', '.config/'].map((start) => `${start}lefthook.${extension}`),
    ),
    call: /lefthook/,
    lines: lefthookLines,
  },
];

/** What to add, and where, so that git checks each commit of the project whose configuration is `configFile`. */
export function hookAdvice(root: string, configFile: string): Advice {
  const top = findTop(root) ?? root;
  const hooks = findHookFolder(top);
  const command = checkCommand(root, top);
  const script = scriptIn(hooks, top);
  const managed = findManager(top, hooks, script);
  const advice = managed
    ? { file: managed.file, purpose: PURPOSE, lines: managed.manager.lines(command, managed.file) }
    : scriptAdvice(script, hooks.isShared ? onlyIn(nameOf(join(root, configFile), top), command) : command);
  const purpose = hooks.isOff ? `${advice.purpose}, once \`core.hooksPath\` is unset` : advice.purpose;
  return { ...advice, purpose, file: nameOf(advice.file, root) };
}

function findHookFolder(top: string): HookFolder {
  const answer = unlessRefused(() =>
    openRepository(top).run(['rev-parse', '--git-path', 'hooks', '--git-common-dir']).toString().split('\n'),
  );
  const [path, common] = [resolve(top, answer?.[0] ?? '.git/hooks'), resolve(top, answer?.[1] ?? '.git')];
  if (isNoFolder(path)) return { path: join(common, 'hooks'), isMoved: false, isShared: false, isOff: true };
  const isMoved = path !== join(common, 'hooks');
  const isWithin = (folder: string): boolean => `${path}${sep}`.startsWith(`${folder}${sep}`);
  return { path, isMoved, isShared: isMoved && !isWithin(top) && !isWithin(common) };
}

/** Such as `/dev/null`. A folder that does not exist yet can still be made. */
function isNoFolder(path: string): boolean {
  return existsSync(path) && !statSync(path).isDirectory();
}

/** Husky points git at a folder `_` of its own, whose hooks run the scripts beside that folder. */
function scriptIn({ path, isMoved }: HookFolder, top: string): Script {
  const isHusky =
    basename(path) === '_' && (basename(dirname(path)) === '.husky' || existsSync(join(path, 'h')));
  // In a fresh clone, husky has not yet told git.
  const isHuskyDue = !isMoved && existsSync(join(top, '.husky'));
  const folder = isHuskyDue ? join(top, '.husky') : path;
  const file = join(isHusky ? dirname(folder) : folder, 'pre-commit');
  const text = attempt(() => readFileSync(file, 'utf8'));
  return { file, text: isFailure(text) ? undefined : text, isRunByGit: !isHusky && !isHuskyDue };
}

/** The one that the script starts. While git looks in its usual folder, one that is not installed yet counts too. */
function findManager(
  top: string,
  hooks: HookFolder,
  script: Script,
): { manager: Manager; file: string } | undefined {
  const configured = MANAGERS.flatMap((manager) => {
    const file = manager.files.map((name) => join(top, name)).find(existsSync);
    return file === undefined ? [] : [{ manager, file }];
  });
  const started = configured.find(({ manager }) => manager.call.test(script.text ?? ''));
  return started ?? (hooks.isMoved ? undefined : configured[0]);
}

function scriptAdvice({ file, isRunByGit, text }: Script, command: string): Advice {
  // A hook's status is that of its last line, which this may not stay.
  const line = `${command} || exit 1`;
  if (isRunByGit && text === undefined)
    return { file, purpose: PURPOSE, lines: ['#!/bin/sh', line], isNewScript: true };
  const isIgnored = isRunByGit && isFailure(attempt(() => accessSync(file, constants.X_OK)));
  const purpose = [
    PURPOSE,
    ...(isIgnored ? ['once the hook is executable'] : []),
    ...(/^(?:exec|exit)\b/m.test(text ?? '') ? ['above its `exec` or `exit`'] : []),
  ].join(', ');
  return { file, purpose, lines: [line] };
}

/** Lets the commits of other repositories through. */
function onlyIn(configFile: string, command: string): string {
  const file = shellWord(configFile);
  const isOther =
    basename(configFile) === 'package.json' ? `! grep -qs '"normark"' ${file}` : `[ ! -f ${file} ]`;
  return `${isOther} || ${command}`;
}

/** A hook runs at the top of the repository, which in a monorepo is above the project. */
function checkCommand(root: string, top: string): string {
  const folder = nameOf(root, top);
  const depth = folder === '.' ? 0 : folder.split('/').length;
  const waysUp = Array.from({ length: depth + 1 }, (_, steps) => '../'.repeat(steps));
  const wayTo = (file: string): string | undefined => waysUp.find((up) => existsSync(join(root, up, file)));
  const manifest = wayTo('node_modules/.bin/normark') ?? wayTo('package.json');
  const installed = manifest === undefined ? 'normark' : `${manifest}node_modules/.bin/normark`;
  // With Plug'n'Play, Yarn makes no node_modules.
  const command = `${wayTo('.pnp.cjs') === undefined ? installed : 'yarn normark'} check --staged`;
  return depth === 0
    ? command
    : `sh -c ${shellWord(`cd "${folder.replace(/["$`\\]/g, '\\$&')}" && ${command}`)}`;
}

function preCommitLines(entry: string): string[] {
  const hook = {
    id: 'normark',
    name: 'normark',
    entry,
    language: 'system',
    always_run: true,
    pass_filenames: false,
  };
  return linesOf(toYaml([{ repo: 'local', hooks: [hook] }], { lineWidth: 0 }));
}

function lefthookLines(run: string, file: string): string[] {
  const settings = { 'pre-commit': { commands: { normark: { run } } } };
  if (extname(file) === '.toml') return linesOf(toToml(settings));
  if (extname(file).startsWith('.json')) return [JSON.stringify(settings).slice(1, -1)];
  return linesOf(toYaml(settings, { lineWidth: 0 }));
}

function linesOf(text: string): string[] {
  return text.trimEnd().split('\n');
}
