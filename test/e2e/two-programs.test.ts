// The real Claude Code and the real Codex, each started by its user, as guests of one room.
import test from 'ava';
import { CLAUDE, withClaude } from '../support/claude.ts';
import { CODEX, OUTSIDE_CODEX, withCodex } from '../support/codex.ts';
import { say, tool } from '../support/model.ts';
import { until } from '../support/until.ts';

const claudeTool = (name: string, input: object) => tool(`mcp__plugin_rooms_rooms__${name}`, input);
const codexTool = (name: string, input: object) => tool(`mcp__rooms__${name}`, input);

test.serial('Claude Code asks and Codex answers, once both are connected', async (t) => {
  const world = await withClaude(t);
  const { box, model, claude } = world;
  await withCodex(t, world);
  await box.rooms('connect', 'claude', '--yes');
  await box.rooms('connect', 'codex', '--yes');
  const [asker, answerer] = [model.agent('outside'), model.agent(OUTSIDE_CODEX)];
  const start = (session: string, ...argv: string[]) =>
    claude.tmux(
      'new-session',
      '-d',
      '-s',
      session,
      '-c',
      box.cwd,
      '-x',
      '120',
      '-y',
      '40',
      ...argv,
    );

  answerer.script(
    codexTool('new', { name: 'chat', title: 'API talk', repos: [] }),
    codexTool('join', { room: 'chat', as: 'api' }),
    say('Joined.'),
  );
  const approve = ['-c', 'mcp_servers.rooms.default_tools_approval_mode="approve"'];
  start('codex', CODEX, '--no-daemon', ...approve, 'Make a room and join it');
  start(
    'claude',
    CLAUDE,
    '--permission-mode',
    'acceptEdits',
    '--allowedTools',
    'mcp__plugin_rooms_rooms',
  );
  await claude.shows('codex', 'Trust all and continue');
  claude.press('codex', '2');
  await claude.shows('codex', '› 2.');
  claude.press('codex', 'Enter');
  await answerer.hears('"member":"api"');
  await claude.reaches('chat/api', 'idle');
  await claude.draft('codex', 'a half-typed thought');

  asker.script(
    claudeTool('join', { room: 'chat', as: 'web' }),
    claudeTool('tell', { text: 'Cents or euros?', kind: 'question', to: 'api' }),
    say('Asked.'),
  );
  answerer.when(/Cents or euros/, codexTool('tell', { text: 'Whole cents.', re: 3 }), say('Told.'));
  await claude.shows('claude', 'accept edits');
  await claude.submit('claude', 'Join and ask');
  await asker.hears('"to":"api"');
  await box.rooms('sweep');

  const question = await answerer.hears('[rooms chat #3] question from web to api');
  t.notRegex(question.conversation, /half-typed/);
  await asker.hears('[rooms chat #4] answer from api to web, in reply to #3:\n> Whole cents.');
  await until('both to be idle', async () =>
    (await box.look('ls chat')).every(({ state }: { state: string }) => state === 'idle'),
  );
  t.regex(claude.screen('codex'), /a half-typed thought/);
  t.notRegex(asker.heard, /#3\]/);
  t.notRegex(answerer.heard, /#4\]/);
  t.like(await box.json('messages', 'chat'), [
    { from: 'api', kind: 'join' },
    { from: 'web', kind: 'join' },
    { from: 'web', to: 'api', kind: 'question' },
    { from: 'api', to: 'web', kind: 'answer', re: 3 },
  ]);
});
