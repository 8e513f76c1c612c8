// An agent's edits, plans and questions, on the phone and in the dashboard. Its hook runs here.
import test from 'ava';
import { answerHook } from '../../../src/hooks/answer.ts';
import { adoptConversation } from '../../../src/launch/adopt.ts';
import { newMember } from '../../../src/sessions/new-member.ts';
import { closeBrowser, withPhone } from '../../support/phone.ts';
import { KEYS } from '../../support/terminal.ts';
import { openDashboard } from '../../support/terminal-dashboard.ts';

test.after.always(closeBrowser);

const choice = (header: string, multiSelect: boolean, ...labels: string[]) => ({
  question: `Which ${header}?`,
  header,
  multiSelect,
  options: labels.map((label) => ({ label, description: `Use ${label}` })),
});
const questions = [
  choice('format', false, 'CSV', 'JSON'),
  choice('shops', true, 'North', 'East', 'West'),
];

test.serial('questions, an edit and a plan are read and answered on the card', async (t) => {
  const { box, home, context, phone, page } = await withPhone(t);
  const agent = { ...home, env: { ...home.env, CLAUDE_PID: String(process.pid) } };
  const leaving = new AbortController();
  t.teardown(() => leaving.abort());
  const hook = (event: string, input = {}) =>
    answerHook(agent, event, { session_id: 'talk', cwd: '/work', ...input }, leaving.signal);
  const ask = async (tool_name: string, tool_input: object, more = {}) =>
    JSON.parse(await hook('permission', { tool_name, tool_input, ...more })).hookSpecificOutput
      .decision;
  await hook('start');
  await adoptConversation(
    context,
    newMember(home, { room: 'export', name: 'api' }, 'guest'),
    'talk',
  );
  const screen = await openDashboard(t, box);

  const byThumb = ask('AskUserQuestion', { questions });
  const card = 'asks: Which format?';
  for (const label of ['CSV', 'JSON', 'West', 'North']) await page.getByText(`Use ${label}`).tap();
  await page.getByLabel('Your own words for shops').fill('the new one');
  await page.reload();
  await phone.button(card, 'Send').tap();
  await phone.button(card, 'Undo').tap();
  t.true(await page.getByRole('radio', { name: 'JSON' }).isChecked());
  await phone.answer(card, 'Send');
  t.deepEqual((await byThumb).updatedInput.answers, {
    'Which format?': 'JSON',
    'Which shops?': 'North, West, the new one',
  });

  const inWords = ask('AskUserQuestion', { questions: [choice('tools', true, 'Go', 'D', 'R')] });
  await page.getByLabel('Your own words for tools').fill('C');
  await phone.answer('Which tools?', 'Send');
  t.deepEqual((await inWords).updatedInput.answers, { 'Which tools?': '"C"' });

  const edit = { file_path: '/work/a.js', old_string: 'keep\nold', new_string: 'keep\nnew' };
  const editing = ask('Edit', edit, {
    permission_suggestions: [{ type: 'setMode', mode: 'acceptEdits' }],
  });
  await phone.shows('use Edit', 'Edit(./**)');
  t.is(await phone.card('use Edit').locator('.removed').textContent(), '-old');
  await phone.answer('use Edit', 'Allow for this room');
  t.like((await editing).updatedPermissions, [
    { rules: [{ toolName: 'Edit', ruleContent: './**' }] },
  ]);

  const planning = ask('ExitPlanMode', { plan: '# Steps\n\n1. Write **it**' });
  t.is(await phone.card('its plan').locator('li strong').textContent(), 'it');
  await phone.answer('its plan', 'Deny');
  t.like(await planning, { behavior: 'deny' });

  const byKeys = ask('AskUserQuestion', { questions });
  await screen.shows('Q05');
  await screen.press('g', 'Which shops? (any of these)');
  await screen.press(KEYS.enter, 'Any of a North, b East, c West');
  screen.send(`c${KEYS.enter}b,c`);
  await screen.press(KEYS.enter, 'takes one of a (CSV) and b (JSON)');
  screen.send('\t\x7fa');
  await screen.press(KEYS.enter, 'Q05 answered');
  await screen.quit();
  t.deepEqual((await byKeys).updatedInput.answers, {
    'Which format?': 'CSV',
    'Which shops?': 'East, West',
  });
  t.deepEqual(phone.faults, []);
});
