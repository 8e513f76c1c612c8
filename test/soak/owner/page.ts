// `rooms serve`, as a signed-in phone uses it.
import type { Sandbox } from '../../support/sandbox.ts';

export class Page {
  readonly #box: Sandbox;
  #server: ReturnType<Sandbox['start']> | undefined;
  #url: string | undefined;
  #cookie = '';

  constructor(box: Sandbox) {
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
    server.child.stdout.once('data', (line) => this.#signIn(JSON.parse(line)).catch(() => {}));
    void server.outcome.then(({ code, stderr }) => {
      this.#server = undefined;
      this.#url = undefined;
      if (code !== null) onCrash(stderr);
    });
  }

  /** Gives the reply to a request that was accepted. Rejects otherwise. */
  async post(path: string, body: object): Promise<Response> {
    return this.#post(`${this.#url}`, path, body);
  }

  async #signIn({ url, sign_in }: { url: string; sign_in: string }): Promise<void> {
    if (this.#cookie === '') {
      const { headers } = await this.#post(url, 'pair', { token: sign_in.split('#pair=')[1] });
      this.#cookie = headers.get('set-cookie')?.split(';')[0] ?? '';
    }
    this.#url = url;
  }

  async #post(url: string, path: string, body: object): Promise<Response> {
    const reply = await fetch(new URL(`/api/${path}`, url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', cookie: this.#cookie },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`${reply.status} ${await reply.text()}`);
    return reply;
  }
}
