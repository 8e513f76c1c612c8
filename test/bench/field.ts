// Both programs as a user would have them: installed with npm, each on the same records.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';
import { writeBacklogTasks, writeRoomsHome } from './records.ts';

export const BACKLOG_VERSION = '1.52.0';

export function prepareField(t: ExecutionContext) {
  const box = new Sandbox(t);
  const npm = (...args: string[]) =>
    execFileSync('npm', [...args, '--loglevel=error'], { cwd: installRoot, encoding: 'utf8' });
  const tarball = join(box.root, npm('pack', '--pack-destination', box.root).trim());
  const prefix = box.folder('tools');
  npm('install', '--global', '--prefix', prefix, tarball, `backlog.md@${BACKLOG_VERSION}`);
  const [rooms, backlog] = ['rooms', 'backlog'].map((name) => join(prefix, 'bin', name));

  const project = box.repo('project');
  const quietly = { cwd: project, env: box.env, stdio: 'ignore' } as const;
  execFileSync(backlog, ['init', 'bench', '--defaults', '--integration-mode', 'none'], quietly);
  // Its quickest settings: it looks at no remote and no other branch.
  for (const key of ['remoteOperations', 'checkActiveBranches']) {
    execFileSync(backlog, ['config', 'set', key, 'false'], quietly);
  }
  writeBacklogTasks(project, 1000);

  /** The environment of a fresh rooms home with this many records. */
  function homeWith(records: number, name = `home-${records}`) {
    const home = box.folder(name);
    writeRoomsHome(home, records);
    const env = { ...box.env, CLAUDE_ROOMS_HOME: home };
    execFileSync(rooms, ['init'], { env });
    return env;
  }
  return { box, rooms, backlog, project, homeWith };
}

export type Field = ReturnType<typeof prepareField>;
