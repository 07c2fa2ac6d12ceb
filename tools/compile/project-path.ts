import { posix } from 'node:path';

/** A path as a person typed it, in the form used everywhere inside: forward slashes, no `./`, no trailing slash. */
export function projectPath(typed: string): string {
  return posix.normalize(typed.trim().replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
}

export function leavesProject(path: string): boolean {
  return path === '..' || path.startsWith('../') || /^(?:\/|[a-z]:\/)/i.test(path);
}

export function isBeneath(path: string, folder: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** Git's own folder holds credentials and hooks, so nothing is read from it or written to it. */
export function isGitInternal(path: string): boolean {
  return /(?:^|\/)\.git(?:\/|$)/i.test(path);
}
