// Sets a sandbox up for the real Codex: a throwaway folder, and a scripted model on loopback.
//
//   const world = await withRoom(t);
//   await withCodex(t, world);   // world.model.agent('export/t01') now scripts a Codex worker too
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { ExecutionContext } from 'ava';
import { stringify } from 'smol-toml';
import { installRoot } from '../../src/base/install.ts';
import { readRequest, writeReply } from './codex-wire.ts';
import { type Model, say } from './model.ts';
import type { Sandbox } from './sandbox.ts';

export const CODEX = join(installRoot, 'node_modules/.bin/codex');

/** The model's name for a Codex conversation that rooms did not start. */
export const OUTSIDE_CODEX = 'outside codex';

async function serve(t: ExecutionContext, model: Model) {
  const server = createServer(async (incoming, response) => {
    const body = incoming.url === '/v1/responses' && (await json(incoming).catch(() => {}));
    if (!body) return void response.writeHead(404).end();
    const request = readRequest(body);
    // The only call without tools asks for a title.
    if (request.tools.length === 0) return writeReply(response, say('Test'));
    const name = /rooms member (\S+\/[\w-]+)/.exec(request.system)?.[1] ?? OUTSIDE_CODEX;
    writeReply(response, await model.agent(name).answer(request));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  t.teardown(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

/** Trusts the current repo, and switches off whatever would look beyond this machine. */
export async function withCodex(
  t: ExecutionContext,
  { box, model }: { box: Sandbox; model: Model },
) {
  const folder = join(box.user, '.codex');
  const config = {
    model: 'scripted-model',
    model_provider: 'scripted',
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    features: { plugins: false, apps: false, shell_snapshot: false },
    // The sandbox is under /tmp, which would otherwise be writable as a whole.
    sandbox_workspace_write: { exclude_slash_tmp: true },
    model_providers: {
      scripted: { name: 'scripted', base_url: await serve(t, model), wire_api: 'responses' },
    },
    projects: { [box.cwd]: { trust_level: 'trusted' } },
  };
  box.write(join(folder, 'config.toml'), `${stringify(config)}\n`);
  Object.assign(box.env, { CLAUDE_ROOMS_CODEX: CODEX, CODEX_HOME: folder });
}
