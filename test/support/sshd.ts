// A second machine: a real sshd on loopback, whose logins get a sandbox of their own.
import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { findProgram } from '../../scripts/setup/programs.js';
import { launcherPath } from '../../src/base/install.ts';
import type { Sandbox } from './sandbox.ts';
import { until } from './until.ts';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Puts `rooms` where `rooms install` would. */
export function installRooms(remote: Sandbox) {
  const link = join(remote.user, '.local/bin/rooms');
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(launcherPath, link);
}

export class Sshd {
  log = '';
  private server: ChildProcess | undefined;

  private constructor(
    private readonly remote: Sandbox,
    private readonly port: number,
  ) {}

  /** Logins get `remote.env` as it is now. */
  static async start(t: ExecutionContext, remote: Sandbox) {
    const sshd = new Sshd(remote, await freePort());
    t.teardown(() => sshd.kill());
    for (const key of ['host', 'user']) {
      execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', sshd.file(key)]);
    }
    const variables = Object.entries(remote.env).map(([name, value]) => `"${name}=${value}"`);
    const settings = [
      `ListenAddress 127.0.0.1:${sshd.port}`,
      `HostKey ${sshd.file('host')}`,
      `AuthorizedKeysFile ${sshd.file('user.pub')}`,
      `SetEnv ${variables.join(' ')}`,
      ...['PidFile none', 'StrictModes no', 'PermitUserRC no', 'PasswordAuthentication no'],
    ];
    remote.write(sshd.file('config'), `${settings.join('\n')}\n`);
    // Run by root, sshd wants the folder that its service would have made.
    if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });
    await sshd.restart();
    return sshd;
  }

  /** Its entry under `targets`. It uses none of the user's own ssh settings or keys. */
  get target() {
    const settings = [
      ...['IdentitiesOnly=yes', 'IdentityAgent=none', 'StrictHostKeyChecking=accept-new'],
      `UserKnownHostsFile=${this.file('known')}`,
      // The quickest of the exchanges, to spare the CPU.
      'KexAlgorithms=curve25519-sha256',
    ];
    return {
      ssh: `ssh://${userInfo().username}@127.0.0.1:${this.port}`,
      ssh_options: ['-F', 'none', '-i', this.file('user'), ...settings.flatMap((it) => ['-o', it])],
      workspaces_root: join(this.remote.root, 'work'),
    };
  }

  get logins() {
    return this.log.match(/Accepted publickey/g)?.length ?? 0;
  }

  async restart() {
    const from = this.log.length;
    const args = ['-D', '-e', '-f', this.file('config')];
    this.server = spawn(findProgram('sshd') ?? 'sshd', args, { stdio: 'pipe' });
    this.server.stderr?.on('data', (text) => {
      this.log += text;
    });
    await until(
      () => `sshd to start:\n${this.log}`,
      () => this.log.includes('Server listening', from),
    );
  }

  /** Makes it hang, as a machine does that has dropped off the network. */
  freeze() {
    this.signal('SIGSTOP');
  }

  thaw() {
    this.signal('SIGCONT');
  }

  /** Ends the server and its connections. What they started in tmux runs on. */
  async kill() {
    const ended = this.server?.exitCode === null && once(this.server, 'exit');
    this.signal('SIGKILL');
    this.server = undefined;
    await ended;
  }

  /** The server, and the processes that it has forked for its connections. */
  private signal(name: NodeJS.Signals) {
    const family = this.server?.pid ? [this.server.pid] : [];
    const table = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8' }).stdout;
    const rows = [...table.matchAll(/^\s*(\d+)\s+(\d+)\s.*sshd/gm)];
    for (const parent of family) {
      for (const [, pid, ppid] of rows) if (Number(ppid) === parent) family.push(Number(pid));
    }
    if (family.length > 0) spawnSync('kill', ['-s', name.slice(3), ...family.map(String)]);
  }

  private file(name: string) {
    return join(this.remote.folder('ssh'), name);
  }
}
