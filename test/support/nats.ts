// A real nats-server with JetStream, on loopback.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../../scripts/setup/programs.js';
import { until } from './until.ts';

type Owner = { teardown(step: () => unknown): void };

export class Nats {
  readonly folder = mkdtempSync('/tmp/rooms-nats-');
  /** -1 has the server pick one, which it then keeps across restarts. */
  port = -1;
  private server: ChildProcess | undefined;

  private constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** @param settings Lines of the server's own config, such as an `authorization` block. */
  static async start(t: Owner, settings = '', env: NodeJS.ProcessEnv = {}) {
    const nats = new Nats(env);
    t.teardown(async () => {
      await nats.kill();
      rmSync(nats.folder, { recursive: true, force: true });
    });
    writeFileSync(join(nats.folder, 'nats.conf'), `${settings}\n`);
    await nats.restart();
    return nats;
  }

  get url() {
    return `nats://127.0.0.1:${this.port}`;
  }

  get store() {
    return join(this.folder, 'store');
  }

  async restart() {
    const place = ['-a', '127.0.0.1', '-p', String(this.port), '-sd', this.store];
    const args = ['-c', join(this.folder, 'nats.conf'), '-js', ...place];
    let log = '';
    this.server = spawn(findProgram('nats-server') ?? 'nats-server', args, { env: this.env });
    this.server.stderr?.on('data', (text) => {
      log += text;
    });
    await until(
      () => `nats-server to start:\n${log}`,
      () => log.includes('Server is ready'),
    );
    this.port = Number(/client connections on 127\.0\.0\.1:(\d+)/.exec(log)?.[1]);
  }

  async kill() {
    const { server } = this;
    this.server = undefined;
    if (server?.kill('SIGKILL')) await once(server, 'exit');
  }
}
