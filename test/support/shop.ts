// A repo with one room, `shop`, whose items get real worktrees and no agent.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { runWords } from '../../bin/cli/run.ts';
import { PROGRAM } from '../../bin/dispatch.ts';
import { addItem } from '../../src/actions/items/add.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { checkTeam } from '../../src/actions/setup/check.ts';
import { OWNER } from '../../src/change/actor.ts';
import { changeRoom } from '../../src/change/change.ts';
import { contextFor } from '../../src/change/context.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { openHome } from '../../src/record/home.ts';
import { Sandbox } from './sandbox.ts';

// Actions that run in this process start git with this process's environment.
Object.assign(process.env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });

export const INT = 'rooms/shop/int';

type ItemFields = Partial<Parameters<typeof addItem>[1]>;
type Files = Record<string, string>;
type Options = { team?: string; branch?: string; name?: string; files?: Files; box?: Sandbox };

export type Shop = Awaited<ReturnType<typeof openShop>>;

export async function openShop(t: ExecutionContext, options: Options = {}) {
  const box = options.box ?? new Sandbox(t);
  const repo = box.repo(options.name ?? 'app', options.branch);
  const shown: string[] = [];
  const progress = (line: string) => shown.push(line);
  const context = contextFor(await openHome(box.env), OWNER, { cwd: repo, progress });
  const git = (...args: string[]) => box.git(repo, ...args);
  const teamFile = join(box.home, 'shop/team.yaml');

  /** Runs a command that must succeed, in this process. `box.run` is for failures. */
  async function rooms(...words: string[]) {
    const { stdout, exitCode } = await runWords(PROGRAM, words, async () => context);
    if (exitCode !== 0) throw new Error(`rooms ${words.join(' ')} failed: ${shown.join('\n')}`);
    return stdout;
  }
  const json = async (...words: string[]) => JSON.parse(await rooms(...words, '--json'));

  function commit(folder: string, files: Files) {
    for (const [name, text] of Object.entries(files)) box.write(join(folder, name), text);
    box.git(folder, 'add', '--', ...Object.keys(files));
    box.git(folder, 'commit', '-m', `Write ${Object.keys(files).join(', ')}`);
    return box.git(folder, 'rev-parse', 'HEAD');
  }

  function set(id: string, fields: Files) {
    return changeRoom(context, 'shop', async (change) => {
      const record = await change.record(id);
      for (const [key, value] of Object.entries(fields)) record.doc.setField(key, value);
      change.save(record);
    });
  }

  async function add(fields?: ItemFields) {
    const item = { room: 'shop', title: 'A change', acceptance: ['works'], inputs: ['the code'] };
    return (await addItem(context, { ...item, ...fields })).id;
  }

  /** An item in review whose worktree has committed these files. */
  async function finish(files: Files, fields?: ItemFields) {
    const id = await add(fields);
    const { cwd } = await workerSpec(context, { room: 'shop', item: id });
    const tip = commit(cwd, files);
    await set(id, { state: 'review' });
    return { id, worktree: cwd, tip };
  }

  async function useTeam(text: string) {
    box.write(teamFile, text);
    const { problems } = await checkTeam(context, { subject: 'shop', approve: true });
    if (problems.length > 0) throw new Error(JSON.stringify(problems));
  }

  async function messagesTo(member: string): Promise<string[]> {
    const messages: { to: string; text: string }[] = await json('messages', 'shop');
    return messages.filter(({ to }) => to === member).map(({ text }) => text);
  }

  if (options.files) commit(repo, options.files);
  await newRoom(context, { name: 'shop', title: 'The shop' });
  if (options.team) await useTeam(options.team);
  return {
    ...{ box, repo, context, shown, teamFile, git, commit, set, add, finish, useTeam, messagesTo },
    rooms,
    json,
    fields: async (id: string) => (await json('show', 'shop', id)).fields,
    filesOn: (branch: string) => git('ls-tree', '-r', '--name-only', branch).split('\n'),
    branches: () => git('branch', '--format=%(refname:short)').split('\n'),
    worktreeCount: () => git('worktree', 'list').split('\n').length,
    read: (...path: string[]) => readFileSync(join(...path), 'utf8'),
  };
}

/** Whether a process still runs. One that nobody has reaped yet does not. */
export function isRunning(pid: string): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(stdout);
}
