// The page and a running dashboard on one home.
import test from 'ava';
import { LEAD, withRoom } from '../../support/claude-room.ts';
import { tool } from '../../support/model.ts';
import { listen } from '../../support/page.ts';
import { closeBrowser, FLAG, Phone, withPhone } from '../../support/phone.ts';
import { openDashboard } from '../../support/terminal-dashboard.ts';
import { tapAndHold } from './tap-and-hold.ts';

test.after.always(closeBrowser);

test.serial('both answer one card at once: one answer stands, and the other is told', async (t) => {
  const { box, phone, show } = await withPhone(t);
  const screen = await openDashboard(t, box);
  await tapAndHold(phone, FLAG, '--format json');
  await screen.answer('a', 'u undo');
  await Promise.all([phone.skipUndo(), screen.quit()]);

  const outcome = phone.page.getByText(/^saved$|^Already answered/);
  const told = { phone: await outcome.textContent(), dashboard: screen.has('was not taken') };
  t.deepEqual(
    told,
    (await show('D02')).answer?.choice === 'a'
      ? { phone: 'Already answered by human: --json. That stands.', dashboard: false }
      : { phone: 'saved', dashboard: true },
  );
});

test.serial('w wakes a lead; the page answers its question, and brings it back', async (t) => {
  const { box, home, claude, lead } = await withRoom(t);
  const options = ['CSV', 'JSON'].map((label) => ({ label, description: `As ${label}` }));
  const questions = [{ question: 'Which format?', header: 'Format', multiSelect: false, options }];
  lead.when(/Please look at the room/, tool('AskUserQuestion', { questions }));
  const screen = await openDashboard(t, box);
  const { url } = await listen(t, home);
  const phone = await Phone.paired(t, home, url);
  await screen.press('w', 'lead asks: Which format?');

  await phone.shows('Which format?', 'JSON: As JSON');
  await phone.card('Which format?').getByLabel('Your answer').fill('Parquet');
  await phone.answer('Which format?', 'Send');
  await phone.shows('Which format?', 'the agent has it');
  await lead.hears(/Which format\?"="Parquet"/);
  await claude.reaches('export/lead', 'idle');

  claude.tmux('kill-server');
  await phone.page.goto(`${url}#room/export/sessions`);
  await phone.shows('lead', /^lost$/);
  await phone.button('lead', 'Bring back').tap();
  await phone.page.getByText('The team is coming back.').waitFor();
  await claude.shows(LEAD, 'Parquet');
  t.deepEqual(phone.faults, []);
});
