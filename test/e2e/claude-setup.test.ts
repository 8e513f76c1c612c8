// The real Claude Code on a machine that is not set up as rooms would like.
import { join } from 'node:path';
import test from 'ava';
import { restart } from '../../src/actions/sessions/restart.ts';
import { CLAUDE, withClaude } from '../support/claude.ts';
import { WORKER, withRoom } from '../support/claude-room.ts';
import { inProcess } from '../support/in-process.ts';
import { bash, fail } from '../support/model.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test.serial(
  "a policy against auto mode, a gateway's model, and a model that is unknown",
  async (t) => {
    const { claude, worker, spawn, messages, home } = await withRoom(t);
    claude.settings({ permissions: { disableAutoMode: 'disable' } });
    home.env.ANTHROPIC_DEFAULT_SONNET_MODEL = 'gateway-model';
    worker.script(bash('ls'));
    worker.otherwise = fail(404, 'not_found_error');
    await spawn('T01', { permissionMode: 'auto' });
    t.regex((await claude.reaches('export/t01', 'waiting')).waitingFor ?? '', /`tiers`/);
    t.is(worker.requests[0]?.model, 'gateway-model');

    await claude.submit(WORKER, 'Once more');
    await worker.hears('Once more');
    const warnings = messages().filter(({ text }) => text.includes('runs in manual mode'));
    t.like(warnings, [{ to: 'owner' }]);
    t.is(warnings.length, 1);
    t.true(warnings[0]?.text.includes(`"acceptEdits" in ${home.configFile}`));
  },
);

test.serial(
  'an older Claude Code is asked for its flags before a restart ends anything',
  async (t) => {
    const { box, claude, worker, spawn, context, home } = await withRoom(t);
    const older = join(box.root, 'older-claude');
    const pretend = (version: string, lacking: string) =>
      box.write(
        older,
        `#!/bin/sh
      case "$*" in
        --version) echo '${version} (Claude Code)' ;;
        --help) '${CLAUDE}' --help | sed 's/${lacking}//g' ;;
        *${lacking}*) echo "error: unknown option '${lacking}'" >&2; exit 1 ;;
        *) exec '${CLAUDE}' "$@" ;;
      esac`,
        0o755,
      );
    const { json } = await inProcess(t, box);
    home.env.CLAUDE_ROOMS_CLAUDE = box.env.CLAUDE_ROOMS_CLAUDE = older;
    pretend('2.1.240', '--system-prompt-snapshot');
    worker.script(bash('rooms need . T01 Help'));
    await spawn();
    await worker.hears('blocked');
    await claude.reaches('export/t01', 'idle');
    const address = { room: 'export', member: 't01' };

    pretend('2.0.1', '--plugin-dir');
    const message = /^2\.0\.1 .* has no --plugin-dir, .* needs 2\.1\.240 or later\.$/;
    await t.throwsAsync(restart(context, { ...address, fresh: true }), { message });
    t.like(await json('ls export'), [{ member: 't01', state: 'idle' }]);

    pretend('2.1.240', '--system-prompt-snapshot');
    t.like(await restart(context, address), { outcome: 'resumed' });
  },
);

test.serial('doctor, `N`, `do` and `new --start` say that a repo is not trusted yet', async (t) => {
  const { box } = await withClaude(t);
  const repo = box.repo('untrusted');
  const { rooms, json } = await inProcess(t, box);
  const trust = (await json('doctor')).filter(({ subject }) => subject === 'trust');
  t.like(trust, [{ ok: false, fix: 'Run `claude` there once, and accept its trust dialog.' }]);
  t.true(trust[0].text.startsWith(repo));
  const screen = await openDashboard(t, box);
  await screen.press('N', 'New room');
  await screen.submit('Print receipts', /stopped at the trust dialog\. Press L/);
  t.regex(
    await rooms('new shop Shop --start --beside'),
    /stopped at the trust dialog.*`rooms chat shop`/,
  );
  t.regex(
    await rooms('do Tidy --room shop'),
    /^T01 is stopped at the trust dialog.*`rooms attach shop T01`/,
  );
});
