// Where a trial takes place: a sandbox with Claude Code as it comes, and a package as a git repo.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { refuse } from '../../src/base/errors.ts';
import { run } from '../../src/base/run.ts';
import { Claude } from '../support/claude.ts';
import { Sandbox } from '../support/sandbox.ts';
import type { Settings } from './settings.ts';

export class World {
  readonly box: Sandbox;
  readonly claude: Claude;
  readonly repo: string;
  #remove = async () => {};

  constructor({ key, address }: Settings) {
    const teardown = (remove: () => Promise<void>) => {
      this.#remove = remove;
    };
    this.box = new Sandbox({ teardown } as ExecutionContext);
    this.claude = new Claude(this.box, { url: address }, key);
    this.repo = this.box.repo('package');
    this.claude.trust(this.repo);
    // Undo what only tests want: allowed commands, no retries and no sweeper.
    this.claude.settings({ permissions: {} });
    delete this.box.env.CLAUDE_CODE_MAX_RETRIES;
    delete this.box.env.ROOMS_SWEEPER;
  }

  /**
   * Only this uses the caller's npm settings. It fills the sandbox's npm cache, so the agents
   * install offline and never hold a registry's token.
   */
  async fetchPackage(source: string): Promise<void> {
    const { box, repo } = this;
    const quiet = ['--no-audit', '--no-update-notifier'];
    const flags = ['--ignore-scripts', ...quiet, '--cache', join(box.user, '.npm')];
    const tarball = await mustRun(box.root, 'npm', 'pack', source, ...flags);
    rmSync(join(repo, 'README.md'));
    await mustRun(repo, 'tar', '-xzf', join(box.root, tarball), '--strip-components=1');
    // Offline, npm finds a package only if the lock file gives its address.
    const fullLock = ['--package-lock', '--no-omit-lockfile-registry-resolved'];
    await mustRun(repo, 'npm', 'install', '--include=dev', ...fullLock, ...flags);
    box.write(join(box.user, '.npmrc'), 'offline=true\naudit=false\nupdate-notifier=false\n');
    box.write(join(repo, '.gitignore'), 'node_modules\n');
    box.git(repo, 'add', '--all');
    box.git(repo, 'commit', '--amend', '-m', 'Add the package as it was published');
  }

  /** In a fresh clone, so that nothing uncommitted can help. */
  async testsPassOnMain(): Promise<boolean> {
    const { box, repo } = this;
    const cwd = box.folder('main');
    box.git(cwd, 'clone', '--branch', 'main', repo, '.');
    const options = { cwd, env: box.env, timeoutMs: 120_000 };
    return (await run('npm', ['install-ci-test'], options)).ok;
  }

  remove(): Promise<void> {
    return this.#remove();
  }
}

async function mustRun(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { ok, stdout, stderr } = await run(program, args, { cwd, timeoutMs: 300_000 });
  if (!ok) refuse(`The package could not be set up: ${program} ${args[0]} failed.\n${stderr}`);
  return stdout.trim();
}
