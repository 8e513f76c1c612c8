// Sets a sandbox up for the real Claude Code: a throwaway login, and a scripted model on loopback.
//
//   const { box, model, claude } = await withClaude(t);   // box.cwd is a trusted repo
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { openHome } from '../../src/record/home.ts';
import type { Session } from '../../src/room/activity.ts';
import { readMember } from '../../src/sessions/member.ts';
import { observeOne } from '../../src/sessions/observe.ts';
import { familyOf } from '../../tmux/processes.ts';
import { localTarget } from '../../tmux/target.ts';
import { Model } from './model.ts';
import { Sandbox } from './sandbox.ts';
import { until } from './until.ts';

export const CLAUDE = join(installRoot, 'node_modules/.bin/claude');
const MADE_UP_KEY = 'sk-ant-made-up-for-tests-00000000000000000000';

/** The default mode, `auto`, needs a check that only the real service can make. */
export const TEST_CONFIG = {
  worker: { permissionMode: 'acceptEdits' },
  lead: { permissionMode: 'acceptEdits' },
};

/** Commands that run without a prompt. Any other, such as `curl`, raises one. */
const ALLOWED = ['git', 'echo', 'printf', 'sleep', 'sh', 'env', 'touch'].map(
  (name) => `Bash(${name} *)`,
);

/** A spinner would be drawn many times a second, all through a turn. */
const USUAL_SETTINGS = { permissions: { allow: ALLOWED }, prefersReducedMotion: true };

export class Claude {
  readonly configFolder: string;
  private readonly trusted: string[] = [];

  constructor(
    private readonly box: Sandbox,
    model: Pick<Model, 'url'>,
    private readonly key = MADE_UP_KEY,
  ) {
    this.configFolder = join(box.user, '.claude');
    Object.assign(box.env, {
      CLAUDE_ROOMS_CLAUDE: CLAUDE,
      CLAUDE_CONFIG_DIR: this.configFolder,
      CLAUDE_CODE_TMPDIR: box.env.TMPDIR,
      XDG_RUNTIME_DIR: box.root,
      ANTHROPIC_API_KEY: key,
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      SHELL: '/bin/bash',
      // In so short a session, its runtime's compilers cost more CPU than they save.
      BUN_JSC_useJIT: '0',
    });
    box.configure(TEST_CONFIG);
    this.settings({});
    this.trust();
  }

  /** Marks folders as trusted. A repo's worktrees inherit its trust. Call it before any start. */
  trust(...folders: string[]) {
    this.trusted.push(...folders);
    const state = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [this.key.slice(-20)], rejected: [] },
      projects: Object.fromEntries(
        this.trusted.map((path) => [path, { hasTrustDialogAccepted: true }]),
      ),
    };
    this.box.write(join(this.configFolder, '.claude.json'), JSON.stringify(state));
  }

  /** Writes the user's own Claude Code settings. */
  settings(settings: object) {
    const content = JSON.stringify({ ...USUAL_SETTINGS, ...settings });
    this.box.write(join(this.configFolder, 'settings.json'), content);
  }

  tmux(...args: string[]) {
    const options = { env: this.box.env, encoding: 'utf8' } as const;
    return spawnSync('tmux', ['-u', '-L', 'test', ...args], options).stdout;
  }

  /** Starts a conversation as a user would, with the plugin. The model knows it as `outside`. */
  async startOutside(session: string, ...args: string[]) {
    const flags = ['--plugin-dir', join(installRoot, 'plugin'), '--permission-mode', 'acceptEdits'];
    const allowed = ['--allowedTools', 'Bash(rooms *)', '--name', session];
    const place = ['-s', session, '-c', this.box.cwd, '-x', '120', '-y', '40'];
    this.tmux('new-session', '-d', ...place, CLAUDE, ...flags, ...allowed, ...args);
    await this.shows(session, 'accept edits');
  }

  /** A tmux session's screen, such as `rooms/export/lead`. */
  screen(session: string) {
    return this.tmux('capture-pane', '-p', '-J', '-t', `=${session}:`);
  }

  shows(session: string, text: string) {
    return until(
      () => `${session} to show "${text}". It shows:\n${this.screen(session)}`,
      () => this.screen(session).includes(text),
    );
  }

  /** Types as the owner would, and leaves it as a draft. */
  async draft(session: string, text: string) {
    this.tmux('send-keys', '-t', `=${session}:`, '-l', '--', text);
    await this.shows(session, text);
  }

  async submit(session: string, text: string) {
    await this.draft(session, text);
    this.press(session, 'Enter');
  }

  press(session: string, ...keys: string[]) {
    this.tmux('send-keys', '-t', `=${session}:`, ...keys);
  }

  /** Kills the program in a session, as a crash would. */
  async crash(session: string) {
    const show = (format: string) =>
      this.tmux('display-message', '-p', '-t', `=${session}:`, format).trim();
    const pid = Number(show('#{pane_pid}'));
    if (!pid) throw new Error(`There is no session ${session}`);
    process.kill(pid, 'SIGKILL');
    await until(`${session} to die`, () => show('#{pane_dead}') !== '0');
  }

  /** Kills every process of this sandbox, hooks and tmux included, as a power cut would. */
  async killAll() {
    const here = localTarget({ PATH: process.env.PATH });
    await until('the sandbox to be empty', async () => {
      const pids = await familyOf(here, undefined, `TMUX_TMPDIR=${this.box.root}`);
      if (pids.length > 0) spawnSync('kill', ['-KILL', ...pids.map(String)]);
      return pids.length === 0;
    });
  }

  /** Waits until a member, `<room>/<member>`, is in a state. */
  async reaches(name: string, state: string) {
    const [room = '', member = ''] = name.split('/');
    const home = await openHome(this.box.env);
    let seen: Session | undefined;
    return until(
      () => `${name} to be ${state}, not ${JSON.stringify(seen)}:\n${this.screen(`rooms/${name}`)}`,
      async () => {
        const known = readMember(home, room, member);
        seen = known && (await observeOne(home, known)).session;
        return seen?.state === state ? seen : undefined;
      },
    );
  }
}

export async function withClaude(t: ExecutionContext, repoName = 'shop') {
  const box = new Sandbox(t);
  const model = await Model.start(t);
  const claude = new Claude(box, model);
  t.teardown(() => claude.killAll());
  const repo = box.repo(repoName);
  claude.trust(repo);
  return { box, model, claude, repo };
}
