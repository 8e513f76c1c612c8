// The trial's runner, on the scripted model and a package that is made here.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { bash, fail, hold, Model, say } from '../support/model.ts';
import { Sandbox } from '../support/sandbox.ts';
import { describeResult, hasPassed } from './report.ts';
import { noticeFor, readSettings } from './settings.ts';
import { runTrial } from './trial.ts';

const ENV = { ANTHROPIC_API_KEY: 'sk-ant-made-up-for-the-trial-0000000000000000' };

/** The package's tests pass only once it has a feature.txt. */
async function withTrial(t: ExecutionContext) {
  const box = new Sandbox(t);
  const model = await Model.start(t);
  const source = box.folder('source');
  const manifest = { name: 'tiny', version: '1.0.0', scripts: { test: 'test -e feature.txt' } };
  box.write(join(source, 'package.json'), JSON.stringify(manifest));
  const settings = readSettings(['--minutes', '2.5'], { ...ENV, ANTHROPIC_BASE_URL: model.url });
  const shown: string[] = [];
  const play = () => runTrial({ ...settings, source }, { show: (line) => shown.push(line) });
  return { model, shown, play };
}

test.serial('a trial plays the owner until the room closes, and counts', async (t) => {
  const { model, shown, play } = await withTrial(t);
  const [lead, worker] = [model.agent('trial/lead'), model.agent('trial/t01')];
  const building = hold(bash('node -e "0" > feature.txt'));
  const sign = `printf 'Lead: signed\\nOwner:\\n' | rooms edit . PRD --section Sign-off --stdin`;
  lead
    .script(bash('rooms merge . T09'), bash(`${sign} && rooms prd . review`), say('Asked.'))
    .when(/D01 answered/, bash('rooms add . Build --acc Works --in package.json'))
    .when(/D01 answered/, bash('rooms spawn . --ready'), say('Started.'))
    .when(/changed my mind/, () => {
      building.release();
      return say('Noted.');
    })
    .when(/T01 is done/, bash('rooms merge . T01 && rooms land .'), say('Over to you.'))
    .when(/Landed on main/, bash('rooms close . Shipped'), say('Closed.'));
  worker.script(
    building.step,
    bash('git add feature.txt && git commit -m Build'),
    bash('rooms done . T01 --tick all --done Works --next "none (last)"'),
  );

  const result = await play();
  const report = describeResult(result);
  t.true(hasPassed(result), report);
  t.like(result, {
    hasChangedMind: true,
    nudges: [],
    leadRequests: lead.requests.length,
    allRequests: model.requests.length,
  });
  t.regex(report, /prompts +1\n.*node -e.*\nDecisions +3\n.*set-up.*\n.*PRD.*\n.*land/);
  t.regex(report, /Refused commands +1\n.*T09/);
  t.false(existsSync(/HOME=(\S+)/.exec(shown.join('\n'))?.[1] ?? '/'));
});

test.serial('a trial stops when the model cannot be used, and does not pass', async (t) => {
  const { model, play } = await withTrial(t);
  model.agent('trial/lead').otherwise = fail(404, 'not_found_error');
  const result = await play();
  t.regex(result.stopped ?? '', /lead cannot use the model/);
  t.like(result, { hasLanded: false, testsPass: false });
  t.false(hasPassed(result));
});

test('a trial needs a key and sound limits, and says what it may spend', (t) => {
  t.throws(() => readSettings([], {}), { message: /Set ANTHROPIC_API_KEY/ });
  t.throws(() => readSettings(['--dollars', 'lots'], ENV), { message: /--dollars takes/ });
  t.throws(() => readSettings(['--fast'], ENV), { message: /Usage/ });
  t.throws(() => readSettings([], { ...ENV, ANTHROPIC_BASE_URL: 'x' }), { message: /http/ });
  t.regex(noticeFor(readSettings(['--dollars', '3'], ENV)), /up to about \$3\./);
});
