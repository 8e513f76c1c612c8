// Who the lead is: one-shot turns, adoption, handing over, and never two.
import test from 'ava';
import { startLead } from '../../src/actions/sessions/lead.ts';
import { HOUR } from '../../src/base/time.ts';
import { loadRoom } from '../../src/room/load.ts';
import { readSpend } from '../../src/sessions/spend.ts';
import { CLAUDE } from '../support/claude.ts';
import { LEAD, withRoom } from '../support/claude-room.ts';
import { bash, fail, hold, say } from '../support/model.ts';
import { until } from '../support/until.ts';

test.serial(
  'with no lead running, one turn deals with a batch, and chat waits for it',
  async (t) => {
    const { box, claude, context, home, lead, sweep, tell } = await withRoom(t);
    const turn = hold(bash('rooms whoami'));
    lead.script(turn.step, say('Dealt with.'));
    await tell('First.');
    await tell('Second.');
    await Promise.all([sweep(), sweep()]);
    await turn.reached();
    await sweep(HOUR);
    t.is(lead.requests.length, 1);
    t.regex(lead.heard, /First\..*Second\./s);

    let isWaiting = false;
    const progress = () => {
      isWaiting = true;
    };
    const chat = startLead({ ...context, progress }, { room: 'export' });
    await until('the start to wait', () => isWaiting);
    turn.release();
    t.like(await chat, { outcome: 'resumed' });
    t.regex(lead.heard, /lead of export/);
    await claude.shows(LEAD, 'Dealt with.');
    t.true(readSpend(home, 'export').total > 0);

    await box.rooms('ask', 'export', 'Ship it?', '--premise');
    await sweep(12 * HOUR);
    t.is(await box.rooms('state', 'export', 'lead', '--wait-for', 'settled'), 'idle\n');
    t.is(lead.requests.length, 2, 'a room that waits on a card makes no model call');
  },
);

test.serial('a one-shot lead that keeps failing backs off, and the room says why', async (t) => {
  const { box, claude, lead, sweep, tell } = await withRoom(t);
  const attempt = async (laterMs: number) => {
    await sweep(laterMs);
    await claude.reaches('export/lead', 'not_open');
    await sweep(laterMs);
    return lead.requests.length;
  };
  lead.otherwise = fail(400, 'invalid_request_error');
  await tell('Anyone there?');
  const calls = await attempt(0);
  t.true(calls > 0);
  t.is(await attempt(10_000), calls);
  t.regex(await box.rooms('status'), /cannot reach the lead: its last turn .*API error/i);

  lead.otherwise = say('Here.');
  t.is(await attempt(60_000), calls + 1);
  t.is(await attempt(HOUR), calls + 1);
  t.is(claude.tmux('list-sessions'), '');
});

test.serial('nothing starts by itself in a paused room, or after down', async (t) => {
  const { box, claude, sweep, tell } = await withRoom(t);
  await box.rooms('down');
  await tell('Hello.');
  await sweep();
  await box.rooms('up');
  await box.rooms('pause', 'export');
  await sweep();
  t.deepEqual(await box.json('ls'), []);
  t.is(claude.tmux('list-sessions'), '');
});

test.serial(
  'a conversation takes the lead over, and keeps it through /clear and a resume',
  async (t) => {
    const { box, claude, home, model, lead, startIdleLead, tell } = await withRoom(t);
    await startIdleLead();
    const first = (await loadRoom(home, 'export')).brief.leadSession;
    const mine = model.agent('outside').script(bash('rooms lead'));
    await claude.startOutside('mine', '--', 'Take over.');
    await mine.hears('This conversation leads export');
    await lead.hears('Another conversation now leads export');
    t.like(await box.json('whoami', '--session', first), { kind: 'outside' });

    await tell('For the new lead.');
    await mine.hears('For the new lead.');
    t.is(await box.rooms('spawn', 'export', '--lead'), 'lead: already running\n');
    await box.rooms('state', 'export', 'lead', '--wait-for', 'settled');
    const second = (await loadRoom(home, 'export')).brief.leadSession;
    await claude.submit('mine', '/clear');
    const { brief } = await until('the new id', async () => {
      const room = await loadRoom(home, 'export');
      return room.brief.leadSession !== second && room;
    }).then((room) => room as Exclude<typeof room, false>);
    t.deepEqual(brief.doc.list('sessions'), [first, second]);
    await tell('After the clear.');
    await mine.hears('After the clear.');

    await box.rooms('state', 'export', 'lead', '--wait-for', 'settled');
    await claude.submit('mine', '/exit');
    await claude.reaches('export/lead', 'not_open');
    await tell('While it was closed.');
    await claude.startOutside('again', '--resume', brief.leadSession);
    await mine.hears('While it was closed.');
    t.notRegex(lead.heard, /For the new lead/);
  },
);

test.serial(
  'a claude started inside the lead is not the lead, and a worker cannot become it',
  async (t) => {
    const { model, lead, worker, spawn, startIdleLead, tell } = await withRoom(t);
    const nested = model.agent('outside').script(bash('rooms whoami'));
    lead.script(
      bash(`sh -c '${CLAUDE} -p --permission-mode dontAsk --allowedTools "Bash(rooms *)" -- hi'`),
    );
    await startIdleLead();
    t.regex(nested.heard, /an agent outside any room/);
    await tell('Still yours.');
    await lead.hears('Still yours.');

    worker.script(bash(`sh -c 'rooms lead'`));
    await spawn();
    await worker.hears('A worker or a seat cannot take the lead');
  },
);

test.serial('adopting a conversation that has no hooks says so, with the fix', async (t) => {
  const { box } = await withRoom(t);
  const env = { CLAUDE_CODE_SESSION_ID: 'no-hooks', CLAUDE_PID: String(process.pid) };
  const { code, stderr } = await box.run(['lead'], { env });
  t.is(code, 0);
  t.regex(stderr, /does not have the rooms plugin\. Run `rooms connect claude`/);
  t.like(await box.json('status'), [{ status: 'stuck' }]);
});
