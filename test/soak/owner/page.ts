// `rooms serve`, as a signed-in phone uses it.
import type { Paths } from '../../../src/base/paths.ts';
import { issueToken, pairedCount } from '../../../src/phone/tokens.ts';
import type { Sandbox } from '../../support/sandbox.ts';

export class Page {
  readonly #box: Sandbox;
  readonly #home: Paths;
  #server: ReturnType<Sandbox['start']> | undefined;
  #url: string | undefined;
  #cookie = '';
  /** Node's fetch may never settle when its server is killed in mid-request. */
  #requests = new AbortController();

  constructor(box: Sandbox, home: Paths) {
    this.#home = home;
    this.#box = box;
  }

  /** Undefined while it is not running. */
  get pid(): number | undefined {
    return this.#server?.child.pid;
  }

  get isReady(): boolean {
    return this.#url !== undefined;
  }

  open(onCrash: (words: string) => void): void {
    const server = this.#box.start(['serve', '--port', '0', '--json']);
    this.#server = server;
    this.#requests = new AbortController();
    server.child.stdout.once('data', (line) => {
      this.#url = JSON.parse(line).url;
    });
    void server.outcome.then(({ code, stderr }) => {
      this.#server = undefined;
      this.#url = undefined;
      this.#requests.abort();
      if (code !== null) onCrash(stderr);
    });
  }

  /** Gives the reply to a request that was accepted. Rejects otherwise. */
  async post(path: string, body: object): Promise<Response> {
    const url = `${this.#url}`;
    // At first, and whenever the state folder has taken the pairing with it.
    if (this.#cookie === '' || pairedCount(this.#home) === 0) {
      const token = issueToken(this.#home, new Date());
      const { headers } = await this.#post(url, 'pair', { token });
      this.#cookie = headers.get('set-cookie')?.split(';')[0] ?? '';
    }
    return this.#post(url, path, body);
  }

  async #post(url: string, path: string, body: object): Promise<Response> {
    const reply = await fetch(new URL(`/api/${path}`, url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', cookie: this.#cookie },
      body: JSON.stringify(body),
      signal: this.#requests.signal,
    });
    if (!reply.ok) throw new Error(`${reply.status} ${await reply.text()}`);
    return reply;
  }
}
