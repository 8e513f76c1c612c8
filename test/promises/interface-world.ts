// A sandbox with a repo and a stand-in for Claude Code, which notes the shape of each reply.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { inProcess } from '../support/in-process.ts';
import { type RunOptions, Sandbox } from '../support/sandbox.ts';
import { fieldsOf, type Reply } from './interface-frozen.ts';

// Commands that run in this process start git with this process's environment.
Object.assign(process.env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });

/** Its conversation is `<room>-<member>`. It does not come up while `~/hold` exists. */
const CLAUDE = `#!/bin/sh
case $1 in
  auth) echo '{"loggedIn": true}'; exit ;;
  agents) echo '[]'; exit ;;
  --version) echo '2.1.358 (Claude Code)'; exit ;;
esac
while [ -e "$HOME/hold" ]; do sleep 0.05; done
id=$ROOMS_ROOM-$ROOMS_MEMBER
export CLAUDE_CODE_SESSION_ID=$id CLAUDE_PID=$$
echo $$ >"$HOME/$id.pid"
transcript=$HOME/.claude/projects/shop/$id.jsonl
printf '{"session_id": "%s", "transcript_path": "%s"}' "$id" "$transcript" | rooms hook start
exec sleep 600
`;

export type World = Awaited<ReturnType<typeof openWorld>>;

export async function openWorld(t: ExecutionContext) {
  const box = new Sandbox(t);
  const program = (name: string, text: string) =>
    box.write(join(box.root, 'bin', name), text, 0o755);
  for (const name of ['systemctl', 'launchctl', 'loginctl', 'tailscale', 'codex'])
    program(name, '#!/bin/sh\n');
  box.env.CLAUDE_ROOMS_CLAUDE = program('claude', CLAUDE);
  box.env.PATH = `${box.root}/bin:${box.env.PATH}`;
  const config = { backends: { idle: { command: ['sleep', '600'] }, shell: { command: ['sh'] } } };
  box.configure(config);
  const repo = box.repo();
  const world = await inProcess(t, box);
  const replies: Record<string, Reply> = {};

  /** A request that is made again gets a number. */
  function note(request: string, code: number | null, value: unknown) {
    let name = request;
    for (let count = 2; name in replies; count++) name = `${request} #${count}`;
    replies[name] = { code, fields: fieldsOf(value) };
  }

  function notePrinted(line: string, code: number | null, stdout: string) {
    const value = stdout ? JSON.parse(stdout) : undefined;
    note(`rooms ${line}`, code, value);
    return value;
  }

  /** Runs a line with `--json` in this process. */
  async function cli(line: string) {
    const { stdout, exitCode } = await world
      .run({ kind: 'owner' }, line, '--json')
      .catch((cause) => {
        throw new Error(`rooms ${line}: ${cause.message}`, { cause });
      });
    return notePrinted(line, exitCode, stdout);
  }

  /** The same in a process of its own, for a line with no quotes. */
  async function spawned(line: string, options?: RunOptions) {
    const { stdout, stderr, code } = await box.run([...line.split(' '), '--json'], options);
    if (stderr) t.log(`rooms ${line}: ${stderr}`);
    return notePrinted(line, code, stdout);
  }

  function commit(folder: string, name: string, text = `${folder}\n`) {
    box.write(join(folder, name), text);
    box.git(folder, 'add', name);
    box.git(folder, 'commit', '-m', `Write ${name}`);
  }

  /** Does what Claude Code would in a conversation of the stand-in. */
  function agent(id: string) {
    const pid = readFileSync(join(box.user, `${id}.pid`), 'utf8').trim();
    const env = { CLAUDE_CODE_SESSION_ID: id, CLAUDE_PID: pid };
    return {
      env,
      hook(event: string, fields: object = {}) {
        const input = JSON.stringify({ session_id: id, ...fields });
        const { child, outcome } = box.start(['hook', event], { env, input });
        t.teardown(() => void child.kill());
        return outcome;
      },
      report(status: string) {
        const entry = { sessionId: id, pid: Number(pid), status, statusUpdatedAt: Date.now() };
        box.write(join(box.user, `.claude/sessions/${pid}.json`), JSON.stringify(entry));
      },
    };
  }

  return { ...world, repo, config, replies, note, cli, spawned, commit, agent };
}
