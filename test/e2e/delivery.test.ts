// Each row of the delivery table, on the real Claude Code.
import test from 'ava';
import { receiptFor } from '../../src/messages/receipts.ts';
import { finish, LEAD, STUCK, WORKER, withRoom } from '../support/claude-room.ts';
import { bash, hold, say, tool } from '../support/model.ts';
import { until } from '../support/until.ts';

test.serial('an answer reaches the lead, and its receipt follows each step', async (t) => {
  const { box, claude, home, lead, startIdleLead, tell } = await withRoom(t);
  await box.rooms('ask', 'export', 'Which flag?', '-o', 'json', '-o', 'format', '--door', 'one');
  await startIdleLead();
  await claude.draft(LEAD, 'not yet sent');
  const reading = hold();
  lead.script(reading.step);

  const { receipt_id } = await box.json('answer', 'export', 'D01', 'b');
  await reading.reached();
  t.regex(lead.heard, /from owner to lead:\n> .*D01/);
  t.is(receiptFor(home, receipt_id).delivery, 'lead_told');
  reading.release();
  await until('the receipt', () => receiptFor(home, receipt_id).delivery === 'lead_read');
  t.regex(claude.screen(LEAD), /❯.not yet sent/);

  const lines = Array.from({ length: 600 }, (_, index) => `line ${index} of a very long message`);
  await tell(lines.join('\n'));
  await lead.hears('line 599 of');
  t.deepEqual(lead.heard.match(/line \d+ of a very long message/g), lines);
});

test.serial(
  'a dialog survives a message, which arrives once the dialog is dismissed',
  async (t) => {
    const { claude, lead, startIdleLead, tell } = await withRoom(t);
    await startIdleLead();
    lead.script(bash('npm publish'));
    await tell('Publish it.');
    await claude.reaches('export/lead', 'waiting');

    await tell('One more thing.');
    await claude.shows(LEAD, 'Do you want to proceed?');
    t.is(lead.requests.length, 2);
    claude.press(LEAD, 'Escape');
    await lead.hears('One more thing.');
  },
);

test.serial('a killed or compacted lead gets its team, its cards and what it missed', async (t) => {
  const { box, claude, lead, worker, spawn, startIdleLead } = await withRoom(t);
  await box.rooms('ask', 'export', 'Ship on Friday?', '--premise');
  await startIdleLead();
  await claude.crash(LEAD);
  worker.script(bash(STUCK));
  await spawn();
  await until('the need', () => worker.requests.length === 2);

  lead.script(bash('rooms spawn . T01'));
  t.regex(await box.rooms('up'), /^lead: resumed/);
  const { news, conversation } = await lead.hears('Which format?');
  t.regex(news, /- T01 \(worker\).*- T01 blocked.*- P01: Ship on Friday\?/s);
  t.regex(conversation, /You now lead this room/);
  await lead.hears('T01 already has a worker');

  await claude.reaches('export/lead', 'idle');
  await claude.submit(LEAD, '/compact');
  await claude.shows(LEAD, 'Compacted');
  await box.rooms('send', 'export', 'lead', 'Who is on the team?');
  const after = await lead.hears('Who is on the team?');
  t.regex(after.conversation, /- T01 \(worker\)/);
  t.notRegex(after.conversation, /already has a worker/);
});

test.serial(
  'a worker that does not report is reminded once, and then the lead is told',
  async (t) => {
    const { box, claude, worker, spawn, messages } = await withRoom(t);
    worker.script(say('I think that is all.'), say('Really, that is all.'));
    await spawn();
    await worker.hears('T01 is still in progress');
    const warning = await until('the warning', () =>
      messages().find(({ event }) => event === 'silent'),
    );
    t.like(warning, { from: 'rooms', to: 'lead' });
    t.regex(warning.text, /Really, that is all/);
    await claude.reaches('export/t01', 'idle');
    t.is(worker.requests.length, 2);
    t.like(await box.json('status'), [{ status: 'stuck' }]);
  },
);

test.serial(
  'an ended worker is resumed by a direct message, unless the owner stopped it',
  async (t) => {
    const { box, claude, worker, spawn, sweep, tell, item, leaveLeadStopped } = await withRoom(t);
    await leaveLeadStopped();
    worker.script(bash(STUCK));
    await spawn();
    await claude.reaches('export/t01', 'idle');
    await box.rooms('stop', 'export', 'T01');
    await tell('Use JSON lines.', 'T01');
    await sweep();
    await claude.reaches('export/t01', 'not_open');

    await box.rooms('up', 'export', 'T01');
    await worker.hears('Use JSON lines.');
    await box.rooms('state', 'export', 'T01', '--wait-for', 'settled');
    await claude.submit(WORKER, '/exit');
    await claude.reaches('export/t01', 'not_open');
    await tell('For everyone.', 'all');
    await sweep();
    await claude.reaches('export/t01', 'not_open');

    worker.script(bash(finish()));
    await tell('Finish it.', 'T01');
    await sweep();
    t.regex(
      (await worker.hears('Finish it.')).conversation,
      /Do T01.*Use JSON lines.*For everyone/s,
    );
    await until('the item to be done', async () => (await item()).state === 'done');
  },
);

test.serial("a lead's subagent is not handed the lead's messages", async (t) => {
  const { box, model, lead, tell } = await withRoom(t);
  const searching = hold(bash('echo searched'));
  const subagent = model.agent('outside').script(searching.step, say('Found it.'));
  lead.script(
    tool('Agent', { description: 'Search', prompt: 'Look around.', run_in_background: false }),
  );
  await box.rooms('spawn', 'export', '--lead');
  await searching.reached();
  await tell('For the lead alone.');
  searching.release();
  await subagent.hears('searched');
  await lead.hears('For the lead alone.');
  t.notRegex(subagent.heard, /For the lead alone/);
});
