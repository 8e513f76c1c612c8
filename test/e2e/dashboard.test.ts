// The real dashboard on a real pty, with the real Claude Code at the other end.
import test from 'ava';
import { withClaude } from '../support/claude.ts';
import { LEAD, withRoom } from '../support/claude-room.ts';
import { bash, hold, say } from '../support/model.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';
import { until } from '../support/until.ts';

test.serial("a letter reaches the lead's model, and the draft in its pane stays", async (t) => {
  const { box, claude, lead, startIdleLead } = await withRoom(t, []);
  lead.script(bash('rooms ask . "Which format?" -o CSV -o "JSON lines" --door one'), say('Asked.'));
  await startIdleLead();
  const screen = await openDashboard(t, box);
  await screen.selects(/D01 +Which format\?/);

  await screen.press('L', 'Ctrl+Q goes back');
  await screen.press('a half-typed thought', 'a half-typed thought');
  await screen.press(KEYS.ctrl('Q'), 'Needs you');
  await screen.answer('b', 'D01 answered b');

  const request = await lead.hears(/D01.*JSON lines/);
  t.regex(request.news, /decision from owner to lead/);
  t.notRegex(request.conversation, /half-typed/);
  await screen.shows('✓ lead read');
  await claude.reaches('export/lead', 'idle');
  t.regex(claude.screen(LEAD), /❯.a half-typed thought/);
});

test.serial('a room from start to close, from the dashboard alone', async (t) => {
  const { box, model, claude } = await withClaude(t);
  const [lead, worker] = [model.agent('json-export/lead'), model.agent('json-export/t01')];
  lead.script(
    bash('rooms add . "Write the export" --acc "It works" --in README.md'),
    say('Planned.'),
  );
  const screen = await openDashboard(t, box);

  await screen.press('N', 'New room');
  await screen.submit('Add a JSON export for scripts', 'Agents · json-export');
  await lead.hears('Add a JSON export for scripts');
  await screen.shows('Planned.');

  await screen.press('L', 'Ctrl+Q goes back');
  await screen.submit('Keep it small', 'OK.');
  await lead.hears('Keep it small');
  await screen.press(KEYS.ctrl('Q'), '╭ Agents');

  const thinking = hold();
  worker.script(bash('mkfifo allowed'), say('Made the pipe.'));
  await screen.find('write the export', /T01/);
  await screen.press('s', /T01 +working/);
  await screen.press('1', /an agent waits.*mkfifo allowed/s);
  await screen.answer('a', 'answered a');
  await screen.press('3', '╭ Agents');
  await screen.press('j', 'Made the pipe.');

  worker.when(/Use tabs/, thinking.step);
  await screen.press('t', 'Tell t01');
  await screen.submit('Use tabs', 't01 told');
  await worker.hears('Use tabs');
  await screen.selects(/t01 +busy/);
  await screen.press('I', 't01 is interrupted');
  thinking.release();

  const pid = () =>
    claude.tmux('display-message', '-p', '-t', '=rooms/json-export/t01:', '#{pane_pid}');
  const before = pid();
  await screen.press('R', 'Restart t01');
  await screen.press('s', 't01 is restarted');
  t.not(pid(), before);

  await screen.press('p', 'json-export is paused');
  await lead.hears(/paused/i);
  await screen.command('close the room', 'Close json-export');
  await screen.press(`Tried it${KEYS.tab}${KEYS.right}`, 'even with work left');
  await screen.press(KEYS.enter, 'json-export is closed');
  t.like(await box.json('status', 'json-export'), [{ status: 'done' }]);
  await until('the dashboard to show it', () => screen.has('✓ json-export'));
});
