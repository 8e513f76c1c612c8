// Keeps the host connected to the broker that the config names, through outages and edits.

import { explain } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import type { LoadFrontEnds } from '../remote/host/answers.ts';
import { Host } from '../remote/host/host.ts';
import { hostId } from '../remote/invitations.ts';
import { brokerInConfig, nameOf } from '../remote/transports/broker.ts';
import { connectTo } from '../remote/transports/connect.ts';
import { Unreachable } from '../remote/transports/transport.ts';
import { setNotice } from '../snapshot/notices.ts';
import type { Outlook } from './duty.ts';

const NOTICE = 'broker';
const RETRY_MS = 2000;

export class Hosting {
  readonly #home: Home;
  readonly #loadFrontEnds: LoadFrontEnds;
  #host: Host | undefined;
  #setting = '';

  constructor(home: Home, loadFrontEnds: LoadFrontEnds) {
    this.#home = home;
    this.#loadFrontEnds = loadFrontEnds;
  }

  /** A failure is reported here rather than thrown, since the sweeper may end after a throw. */
  async pass(): Promise<Outlook> {
    let name = 'the broker';
    try {
      const id = hostId(this.#home);
      const setting = this.#home.config().transport;
      const hasChanged = JSON.stringify(setting) !== this.#setting;
      if (hasChanged || this.#host?.transport.isClosed()) await this.stop();
      this.#setting = JSON.stringify(setting);
      if (!id || !setting) return this.#outlook({});

      const frontEnds = await this.#loadFrontEnds();
      const broker = brokerInConfig(this.#home, setting);
      name = nameOf(broker);
      this.#host ??= await Host.open(this.#home, id, await connectTo(broker), frontEnds);
      if (!this.#host.transport.isConnected()) throw new Unreachable('the connection was lost');
      const nextAt = await this.#host.tend();
      return this.#outlook({ waiting: true, nextAt: nextAt ? new Date(nextAt) : undefined });
    } catch (error) {
      const isPassing = error instanceof Unreachable;
      const cause = isPassing ? `${name}: ${error.message}. Check that it runs.` : explain(error);
      const outlook = isPassing ? { nextAt: new Date(Date.now() + RETRY_MS) } : { waiting: true };
      return this.#outlook(outlook, `Other machines are cut off. ${cause}`);
    }
  }

  async stop(): Promise<void> {
    const host = this.#host;
    this.#host = undefined;
    await host?.close();
  }

  #outlook(outlook: Outlook, notice?: string): Outlook {
    setNotice(this.#home, NOTICE, notice);
    return outlook;
  }
}
