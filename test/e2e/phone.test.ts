// From a tap in Chromium, through the real `rooms serve`, to the real Claude Code's model and back.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { ask } from '../../src/actions/cards/ask.ts';
import { withRoom } from '../support/claude-room.ts';
import { bash, hold, say } from '../support/model.ts';
import { runServe } from '../support/page.ts';
import { closeBrowser, Phone } from '../support/phone.ts';
import { until } from '../support/until.ts';

test.after.always(closeBrowser);

test.serial(
  'a tap wakes the lead, answers its card, allows its command and interrupts it',
  async (t) => {
    const { box, claude, context, lead, tell } = await withRoom(t);
    const { output } = await runServe(t, box);
    const [signIn = ''] = await until('the sign-in link', () => /\S+#pair=\S+/.exec(output.stdout));
    const phone = await Phone.open(t, signIn);
    const { page } = phone;

    await phone.shows('JSON export', 'T01 is ready and nobody is working');
    await phone.button('JSON export', 'Wake').tap();
    await lead.hears('Please look at the room');
    await claude.reaches('export/lead', 'idle');

    const options = ['--json', '--format json'];
    await ask(context, { room: 'export', question: 'Which flag?', options, door: 'one' });
    const marker = join(box.root, 'allowed.txt');
    const command = `node -e "require('fs').writeFileSync('${marker}', '')"`;
    lead.when(/D01 answered/, bash(command), say('Noted.'));
    await phone.answer('Which flag?', '--format json');
    await lead.hears('D01 answered b) --format json');

    const prompt = page.getByRole('article').filter({ hasText: 'an agent waits' });
    t.regex((await prompt.getByRole('heading').textContent()) ?? '', /^lead asks to run/);
    t.true((await prompt.locator('pre').textContent())?.includes(command));
    await prompt
      .getByRole('button', { name: /^Allow/ })
      .first()
      .tap();
    await phone.skipUndo();
    await page.getByText('the agent has it').waitFor();
    await until('the command to run', () => existsSync(marker));
    await phone.shows('Which flag?', 'lead read');

    await claude.reaches('export/lead', 'idle');
    const thinking = hold();
    t.teardown(thinking.release);
    lead.script(thinking.step);
    await tell('Think hard.');
    await thinking.reached();
    await page.goto(signIn.replace(/#.*/, '#room/export/sessions'));
    await phone.shows('lead', 'Noted.');
    await phone.shows('lead', /^busy$/);
    await phone.button('lead', 'Interrupt').tap();
    await phone.shows('lead', /^idle$/);
    t.deepEqual(phone.faults, []);
  },
);
