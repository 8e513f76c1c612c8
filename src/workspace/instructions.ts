// The instruction files that agents read in the main checkout, and that a worktree may lack.
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PROGRAMS } from '../agents/registry.ts';
import { plainText } from '../base/encoding.ts';
import { ifExists, listFolder } from '../base/files.ts';
import { tryGit } from '../base/git.ts';
import { filesInStatus } from './checkouts.ts';

const NAMES = PROGRAMS.flatMap(({ instructions }) => instructions?.files ?? []);
const FOLDERS = PROGRAMS.flatMap(({ instructions }) => instructions?.folders ?? []);
/** A prompt is one argument of a command, and has to stay well under 128 KB. */
const MOST_QUOTED = 40_000;

export function isInstructionFile(path: string): boolean {
  return (path.endsWith('.md') && isAmongRules(path)) || NAMES.some((name) => isNamed(path, name));
}

function isNamed(path: string, name: string): boolean {
  return `/${path}`.endsWith(`/${name}`);
}

function isAmongRules(path: string): boolean {
  return FOLDERS.some((folder) => `/${path}/`.includes(`/${folder}/`));
}

function textOf(path: string): string | undefined {
  const isFile = ifExists(() => statSync(path))?.isFile();
  return isFile ? plainText(readFileSync(path)) : undefined;
}

/** Those that apply to a folder below the top of the checkout, outermost first. */
export function instructionsBelowTop(checkout: string, folder: string): string[] {
  if (folder === '.') return [];
  const own = NAMES.map((name) => join(folder, name)).filter((file) =>
    textOf(join(checkout, file)),
  );
  return [...instructionsBelowTop(checkout, dirname(folder)), ...own];
}

/** Those that are ignored, new, or changed since the last commit. */
export async function localInstructions(checkout: string): Promise<string[]> {
  // With `matching`, git names an ignored folder such as node_modules without searching it.
  const status = ['status', '--porcelain', '-z', '--no-renames', '-uall', '--ignored=matching'];
  const { stdout } = await tryGit(checkout, ['--no-optional-locks', ...status]);
  return filesInStatus(stdout)
    .flatMap((path) => (path.endsWith('/') ? settingsUnder(checkout, path.slice(0, -1)) : path))
    .filter((path) => isInstructionFile(path) && textOf(join(checkout, path)) !== undefined);
}

function settingsUnder(checkout: string, path: string): string[] {
  const holdsRules = FOLDERS.some((folder) => isNamed(path, dirname(folder)));
  if (!holdsRules && !isAmongRules(path)) return [path];
  const names = listFolder(join(checkout, path));
  return [path, ...names.flatMap((name) => settingsUnder(checkout, `${path}/${name}`))];
}

/**
 * For a member's prompt: the local instructions that its worktree lacks, and the `named` ones.
 * A copy of a file that git does not ignore would be committed as the member's own work.
 */
export async function quotedInstructions(
  checkout: string,
  worktree: string,
  { named, isMirror }: { named: string[]; isMirror: boolean },
): Promise<string> {
  const local = await localInstructions(checkout);
  const lacking = local.filter(
    (file) => isMirror || textOf(join(worktree, file)) !== textOf(join(checkout, file)),
  );
  let left = MOST_QUOTED;
  const quoted = [...new Set([...lacking, ...named])].flatMap((file) => {
    const isLacking = lacking.includes(file);
    const path = join(isLacking ? checkout : worktree, file);
    const text = textOf(path)?.trim();
    if (!text) return [];
    left -= Buffer.byteLength(text);
    if (left < 0) return `Read ${path}, and follow it.`;
    const note = isLacking ? ', as the owner has it, uncommitted. Do not write it yourself' : '';
    return `Follow these instructions from ${file}${note}:\n\n${text}`;
  });
  return quoted.join('\n\n');
}
