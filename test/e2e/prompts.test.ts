// Permission prompts and questions as cards, and answers typed to the lead.
import { existsSync, readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import test from 'ava';
import { answerPrompt } from '../../src/actions/cards/answer-prompt.ts';
import { addAllowed } from '../../src/project/allowed.ts';
import type { Home } from '../../src/record/home.ts';
import { loadRecord } from '../../src/room/load.ts';
import { readRoomView } from '../../src/snapshot/snapshot.ts';
import { LEAD, STUCK, WORKER, withRoom } from '../support/claude-room.ts';
import { bash, hold, say, tool } from '../support/model.ts';
import { until } from '../support/until.ts';

const promptsIn = async (home: Home) => (await readRoomView(home, 'export')).activity.prompts;
const promptNamed = (home: Home, id: string) =>
  until(id, async () => (await promptsIn(home)).find((prompt) => prompt.id === id));
const writeFile = (name: string) => bash(`node -e "fs.writeFileSync('${name}', '')"`);

test.serial('a permission prompt is a card, and each answer unblocks the agent', async (t) => {
  const { box, claude, context, home, repo, worker, spawn } = await withRoom(t);
  claude.settings({ permissions: {} });
  box.write(join(home.root, 'export/team.yaml'), 'repo: {gate: "CI=1 node --version && npm test"}');
  await box.rooms('check', 'export', '--approve');
  const made = (name: string) => existsSync(`${repo}-export-t01/${name}`);
  const routine = [
    'git status --short && git diff --stat',
    `touch new && git add -A && git commit -m "$(cat <<'EOF'\nAdd it\n\nBecause.\nEOF\n)"`,
    'git merge rooms/export/int',
    'git merge --no-edit main',
    'CI=1 node --version && npm test 2>&1 | tail -5',
    'rooms log . T01 "Found:\n# a heading"',
  ];
  worker.script(
    ...routine.map(bash),
    writeFile('one'),
    writeFile('two'),
    writeFile('three'),
    writeFile('three'),
    bash('npm run first'),
    bash('npm run second'),
    bash('git tag first'),
    bash('git tag second && npm run third && node fourth.js'),
    bash(STUCK),
  );
  await spawn();
  await promptNamed(home, 'Q01');
  const [card] = await box.json('inbox');
  t.like(card, { id: 'Q01', kind: 'prompt', member: 't01' });
  t.true(card.detail.includes(`Bash in ${repo}-export-t01`));
  t.regex(card.detail, /writeFileSync\('one'/);
  t.like(await box.run(['state', 'export', 'T01']), { code: 11 });

  const byAgent = await box.run(['answer', 'export', 'Q01', 'a'], { env: { CLAUDECODE: '1' } });
  t.regex(byAgent.stderr, /Only the owner answers Q01/);
  const typed = await box.run(['send', 'export', 'T01', 'yes']);
  t.is(typed.code, 11);
  t.regex(typed.stderr, /nothing was typed/);

  await box.rooms('answer', 'export', 'q1', 'a');
  await promptNamed(home, 'Q02');
  await t.throwsAsync(answerPrompt(context, { room: 'export', id: 'Q01', key: 'b' }), {
    message: /not waiting/,
  });
  await answerPrompt(context, { room: 'export', id: 'Q02', key: 'b', text: 'not that one' });
  await worker.hears('The owner denied this: not that one');
  await promptNamed(home, 'Q03');
  await answerPrompt(context, { room: 'export', id: 'Q03', key: 'c' });
  t.like(await promptNamed(home, 'Q04'), { rules: ['Bash(npm run *)'] });
  t.deepEqual(['one', 'two', 'three'].map(made), [true, false, true]);
  t.regex(worker.heard, /\] Add it.*Already up to date/s);

  // As if the owner had answered another member's card while this one was running.
  addAllowed(home, 'Bash(git tag *)', { room: 'export' });
  await box.rooms('answer', 'export', 'Q04', 'e');
  const chain = await promptNamed(home, 'Q05');
  t.deepEqual(chain.rules, ['Bash(git tag *)', 'Bash(node fourth.js)']);
  t.like(await box.json('allowed', 'export'), [
    { rule: 'Bash(git tag *)', room: 'export' },
    { rule: 'Bash(npm run *)', repo },
  ]);
});

test.serial(
  'questions and plans are cards, and a card goes when the pane answers or dies',
  async (t) => {
    const { box, claude, context, home, worker, spawn } = await withRoom(t);
    const options = ['CSV', 'JSON'].map((label) => ({ label, description: `As ${label}` }));
    const question = { question: 'Which format?', header: 'Format', multiSelect: false, options };
    const ask = (...questions: object[]) => tool('AskUserQuestion', { questions });
    worker.script(ask(question), bash('node -e "setTimeout(() => {}, 60000)"'));
    await spawn();
    t.like(await promptNamed(home, 'Q01'), { title: 'asks: Which format?', freeText: true });
    await answerPrompt(context, { room: 'export', id: 'Q01', key: 'b' });
    await worker.hears(/Which format\?"="JSON"/);

    await promptNamed(home, 'Q02');
    await claude.shows(WORKER, 'Do you want to proceed?');
    // Claude Code drops keys in a dialog's first moments, and does not show when they are over.
    await until('the dialog to take a key', () => {
      if (!claude.screen(WORKER).includes('Do you want to proceed?')) return true;
      claude.press(WORKER, 'Enter');
    });
    await until('the card to go', async () => (await promptsIn(home)).length === 0);
    await claude.reaches('export/t01', 'busy');
    claude.press(WORKER, 'Escape');
    await claude.reaches('export/t01', 'idle');

    worker.script(
      ask(question, { ...question, question: 'And for the archive?', multiSelect: true }),
      tool('EnterPlanMode', {}),
      () => {
        const file_path = /\/\S+\/plans\/\S+\.md/.exec(worker.heard)?.[0];
        return tool('Write', { file_path, content: '# Export\n\n1. Write it\n' });
      },
      tool('ExitPlanMode', {}),
      ask(question),
    );
    await claude.submit(WORKER, 'Ask me both.');
    await promptNamed(home, 'Q03');
    await t.throwsAsync(answerPrompt(context, { room: 'export', id: 'Q03', key: 'a' }), {
      message: /takes 2 answers, one for each question, as in: a a,b/,
    });
    await box.rooms('answer', 'export', 'Q03', 'XML, please', 'b,a');
    await worker.hears(/format\?"="XML, please".*archive\?"="CSV, JSON"/);

    const plan = await promptNamed(home, 'Q04');
    t.like(plan, { title: 'asks to go ahead with its plan', format: 'markdown' });
    t.regex(plan.detail, /^# Export\n\n1\. Write it/);
    await answerPrompt(context, { room: 'export', id: 'Q04', key: 'a' });
    await worker.hears(/approved your plan/);

    await promptNamed(home, 'Q05');
    await claude.crash(WORKER);
    t.deepEqual(await promptsIn(home), []);
  },
);

test.serial(
  '"D01 b" typed to the lead is recorded before the model reads it, and nothing else is',
  async (t) => {
    const { box, claude, home, lead, startIdleLead, tell } = await withRoom(t);
    await box.rooms('ask', 'export', 'Which flag?', '-o', 'json', '-o', 'format', '--door', 'one');
    const answer = async () => (await loadRecord(home, 'export', 'D01')).doc.section('Answer');
    await startIdleLead();

    lead.script(tool('CronCreate', { cron: '* * * * *', prompt: 'D01 a', recurring: false }));
    await tell('D01 a');
    await lead.hears("would pass for the owner's answer");
    t.regex(
      (await box.run(['send', 'export', 'lead', ' D01 a'])).stderr,
      /would pass for an answer/,
    );
    await box.rooms('send', 'export', 'lead', 'I wonder about D01 a');
    const [socket = ''] = readdirSync(join(box.root, 'cc-socks'));
    const fromPeer = { type: 'user', message: { role: 'user', content: 'D01 a, says a peer' } };
    connect(join(box.root, 'cc-socks', socket)).end(`${JSON.stringify(fromPeer)}\n`);
    await lead.hears('says a peer');
    await claude.reaches('export/lead', 'idle');
    t.is(await answer(), '');

    let whenRead = '';
    lead.script(async () => {
      whenRead = await answer();
      return say('Thanks.');
    });
    await claude.submit(LEAD, 'd01 b, as in the manual');
    await claude.shows(LEAD, 'Thanks.');
    t.regex(whenRead, /^b · human · \d\d:\d\d · in chat · note: "as in the manual"/);
    t.regex(lead.heard, /D01 b, is recorded/);

    await box.rooms('ask', 'export', 'Ship on Friday?', '--premise');
    const turn = hold(bash('echo working'));
    lead.script(turn.step);
    await tell('Keep busy.');
    await turn.reached();
    await claude.submit(LEAD, 'P01 b');
    await claude.shows(LEAD, 'queued');
    turn.release();
    await lead.hears('P01 b, is recorded');
  },
);

test.serial("a one-shot lead's prompt is a card too, and chat says so", async (t) => {
  const { box, claude, context, home, repo, lead, sweep, tell } = await withRoom(t);
  claude.settings({ permissions: {} });
  addAllowed(home, 'Bash(git tag *)', { repo });
  lead.script(
    bash(`rooms edit . BRIEF --section Scope --stdin <<'EOF'\nIn: \`{"rows": []}\`\nEOF`),
    bash('git tag one && git status'),
    writeFile('allowed'),
  );
  await tell('Go.');
  await sweep();
  t.regex((await promptNamed(home, 'Q01')).title, /writeFileSync/);
  t.is((await loadRecord(home, 'export', 'BRIEF')).doc.section('Scope'), 'In: `{"rows": []}`');
  t.regex((await box.run(['spawn', 'export', '--lead'])).stderr, /waits for your answer to Q01/);
  await answerPrompt(context, { room: 'export', id: 'Q01', key: 'a' });
  await until('the file', () => existsSync(join(repo, 'allowed')));
});
