import { rmSync } from 'node:fs';
import test from 'ava';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { lead, withRoom, withSamples } from '../support/in-process.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test.serial('a letter answers, can be undone, and is then followed to the lead', async (t) => {
  const { box, home, read } = await withSamples(t);
  const screen = await openDashboard(t, box);
  await screen.selects(/D02/);
  t.true(screen.has("★ team's pick: it matches the other commands"));

  await screen.answer('a', /D02 answered a · u undo \(\ds\)/);
  t.notRegex(screen.selection, /D02/);
  await screen.press('u', 'Undone');
  await screen.selects(/D02/);
  t.regex(read('export', 'D02'), /status: open/);

  await screen.answer('b', 'D02 answered b');
  await screen.shows('✓ saved  ○ lead told  ○ lead read');
  t.regex(read('export', 'D02'), /## Answer\nb · /);
  t.notRegex(read('export', 'D02'), /Call it jsonl/);
  await new Mailbox(home, 'export', 'lead').take();
  await screen.shows('✓ lead told  ○ lead read');
  await new Mailbox(home, 'export', 'lead').confirm();
  await screen.shows('✓ lead read');
});

for (const ending of ['q', 'SIGHUP', 'SIGTERM']) {
  test.serial(`${ending} inside the undo window sends the answer`, async (t) => {
    const { box, read } = await withSamples(t);
    const screen = await openDashboard(t, box);
    await screen.answer('b', 'u undo');
    if (ending === 'q') screen.send('q');
    else screen.pty.kill(ending);
    t.like(await screen.exited, { exitCode: 0 });
    t.regex(read('export', 'D02'), /## Answer\nb · /);
  });
}

test.serial('Enter gives the keys to the options, where a digit does nothing', async (t) => {
  const { box, read } = await withSamples(t);
  const screen = await openDashboard(t, box);
  await screen.press(KEYS.enter, /▌a {2}--json/);
  await screen.press('2', 'The options have the keys');
  await screen.press('j', /▌b {2}--format json/);
  t.true(screen.has('Needs you'));
  await screen.answer(KEYS.enter, 'D02 answered b');
  await screen.quit();
  t.regex(read('export', 'D02'), /## Answer\nb · /);
});

test.serial('notes, free text, a question back and a stopped call', async (t) => {
  const { box, read, as } = await withSamples(t);
  const screen = await openDashboard(t, box);

  await screen.press('i', 'Ask the lead about D02');
  await screen.submit('Which do the docs use?', 'You asked, and the lead has not replied');
  await as(lead('export'))("answer export D02 --reply 'The short one'");
  await screen.loses('You asked');
  await screen.find('export d02', /D02/);
  await screen.shows('lead: The short one');

  await screen.press('n', 'Answer D02');
  screen.paste('for now;\nrevisit in May');
  await screen.shows('revisit in May');
  await screen.press(`${KEYS.tab}b`, '‹ b  --format json ›');
  await screen.press(KEYS.enter, 'D02 answered b');
  await screen.press('u', 'Undone');
  await screen.press('n', 'revisit in May');
  await screen.press(`${KEYS.tab}a`, '‹ a  --json ›');
  await screen.press(KEYS.enter, 'D02 answered a');

  await screen.find('feel slow', /A01/);
  await screen.press(KEYS.enter, 'Answer A01 in search');
  await screen.submit('By postcode', 'A01 answered');

  await screen.find('sort orders', /D03/);
  await screen.answer('x', /D03 is stopped|▌◆ D03/);
  t.regex(read('export', 'D03'), /status: open/);

  await screen.quit();
  t.regex(read('export', 'D02'), /a · .*note: "for now;\\nrevisit in May"/);
  t.regex(read('search', 'A01'), /note · .*By postcode/);
});

test.serial(
  'a PRD is read in the pager and agreed; a premise and a task take a letter',
  async (t) => {
    const { box, as, read, rewrite } = await withRoom(t, '--feature');
    const rooms = as(lead('shop'));
    rewrite(
      'shop',
      'PRD',
      (text) => `${text.replace(/^Lead:.*/m, 'Lead: yes')}\n## Extra\n- **Refunds** take a day\n`,
    );
    await rooms('prd shop review');
    await rooms("ask shop 'Prices include tax?' --premise");
    await rooms("ask shop 'Make a token' --todo --steps 'Run `shop token`'");
    const screen = await openDashboard(t, box);

    await screen.find('agree the prd', /D01/);
    await screen.press('v', /╭ PRD/);
    await screen.shows('• Refunds take a day');
    await screen.press('q', 'Needs you');
    await screen.answer('a', 'D01 answered a');
    await screen.find('include tax', /P01/);
    await screen.answer('b', 'P01 answered b');
    await screen.shows('1. Run shop token');
    await screen.answer('a', 'A01 answered a');
    await screen.quit();

    t.regex(read('shop', 'PRD'), /status: agreed/);
    t.regex(read('shop', 'P01'), /## Answer\nb · /);
    t.regex(read('shop', 'A01'), /status: final/);
  },
);

test.serial('a refinement shows its text on the card, and is sent back with a note', async (t) => {
  const { box, as, read } = await withSamples(t);
  await as(lead('export'))("rf export new 'Gzip the output' --touches FR1");
  await as(lead('export'))('rf export RF02 review');
  const screen = await openDashboard(t, box);
  await screen.find('agree rf02', /D06/);
  await screen.shows(/change to the PRD.*Read RF02/s);
  await screen.press('n', 'Answer D06');
  await screen.press('Too soon\r', 'Too soon');
  await screen.press('b', '‹ b  Send it back ›');
  await screen.press(KEYS.enter, 'D06 answered b');
  await screen.quit();
  t.regex(read('export', 'RF02'), /status: draft/);
});

test.serial('a card that takes no words does not offer n', async (t) => {
  const { box, rooms, rewrite } = await withRoom(t);
  await rooms("ask shop 'Raise it?' -o Raise -o Keep --door one");
  rewrite('shop', 'D01', (text) => text.replace(/^source:.*/m, 'source: budget'));
  const screen = await openDashboard(t, box);
  await screen.selects(/D01/);
  await screen.shows('i ask');
  t.false(screen.has('n note'));
  await screen.press('n', 'D01 takes no words');
  t.false(screen.has('Answer D01'));
});

test.serial('an answer that loses to another is reported, and changes nothing', async (t) => {
  const { box, rooms, read } = await withSamples(t);
  const screen = await openDashboard(t, box);
  await screen.selects(/D02/);
  await screen.press('n', 'Answer D02');
  await screen.submit('Call it jsonl', 'u undo');
  await rooms('answer export D02 b');
  await screen.quit();
  t.regex(screen.screen, /Not sent \(Answer D02 in export\):\s+Call it jsonl/);
  t.regex(screen.screen.replaceAll('\n', ''), /Your answer to D02 was not taken.*already: b/);
  t.notRegex(read('export', 'D02'), /\na · /);
});

test.serial('r restores a card that was deleted, and y confirms an edit', async (t) => {
  const { box, read, rewrite, fileOf } = await withSamples(t);
  const screen = await openDashboard(t, box);
  await screen.selects(/D02/);
  rmSync(fileOf('export', 'D02'));
  await screen.shows('It holds T02 until you choose.');
  await screen.press('i', 'Settle the edit first');
  await screen.answer('r', 'D02 answered r');
  await screen.quit();
  t.regex(read('export', 'D02'), /status: open/);

  rewrite('export', 'D02', (text) => text.replace('decider: human', 'decider: lead'));
  const again = await openDashboard(t, box);
  await again.shows('decider: human → lead');
  await again.answer('y', 'D02 answered y');
  await again.quit();
  t.false((await box.json('inbox')).some(({ id }) => id === 'D02'));
});
