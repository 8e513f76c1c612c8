// Programs written against the first release. `replies/<name>.json` has what each was told then.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { mcpClient } from '../support/mcp.ts';
import { Nats } from '../support/nats.ts';
import { runServe } from '../support/page.ts';
import { until } from '../support/until.ts';
import type { World } from './interface-world.ts';

const READY = '--acc works --in README.md';
const FINISHED = "--tick all --done built --unverified speed --next 'none (last)'";
const PERMISSION = { tool_name: 'Bash', tool_input: { command: 'npm test' } };

const hasPrompt = async ({ json }: World) =>
  (await json('inbox')).find(({ kind }: { kind: string }) => kind === 'prompt');

/** The first line of a command that keeps printing. */
async function firstLine({ box, note }: World, line: string) {
  const { child, output, outcome } = box.start([...line.split(' '), '--json']);
  await until(line, () => output.stdout.includes('\n') || child.exitCode !== null);
  child.kill();
  await outcome;
  note(`rooms ${line}`, null, JSON.parse(output.stdout.split('\n')[0] ?? ''));
}

async function records(_t: ExecutionContext, world: World) {
  const { cli, spawned, rewrite } = world;
  const each = async (lines: string) => {
    for (const line of lines.trim().split(/\n\s*/)) await cli(line);
  };
  await each('init\nnew shop Shop --feature --goal Sell');
  rewrite('shop', 'PRD', (text) => text.replace('Lead:', 'Lead: lead, today'));
  await each(`
    prd shop review
    inbox
    answer shop D01 a
    rf shop new Stream --touches FR1
    rf shop RF01 review
    answer shop D02 a
    brief shop
    add shop Build ${READY} --cap 2 --owner builder --tier light --locks db
    status shop --yield
    add shop Test ${READY} --dep T01
    add shop Survey ${READY} --research
    add shop Spare ${READY}
    log shop T01 Begun
    set shop T01 cap_h=4
    ask shop Name? -o One -o Two --door one --pick a --pick-reason Short --why Public --blocks T02 --urgent Soon
    ask shop Sort? -o Yes -o No --default a --due 90m
    ask shop Library? -o One -o Two --decider lead
    ask shop Single? --premise
    ask shop Token --todo --steps Fetch --steps Paste
    ask shop Slow? --text
    need shop T03 Help --needs D03
    inbox
    inbox --count
    status
    status shop --yield
    answer shop D03 --question Why?
    answer shop D03 --reply Because
    inbox
    show shop D03
    answer shop D04 --stop
    answer shop D03 a --note Fine
    answer shop A02 note --note Search
    withdraw shop P01 Settled
    done shop T01 ${FINISHED} --artifacts here
    drop shop T04 Unwanted
    tell shop Hello --kind question
    tell shop Yes --to all --re 1
    show shop D03
    show shop T01
    show shop RF01
    show shop BRIEF
    show shop PRD
    messages shop
    digest --since 8h
    pause shop
    status shop
    resume shop
    sweep
    whoami
    version`);
  await spawned('edit shop BRIEF --section Scope --stdin', { input: 'In: all' });
  await spawned('statusline shop');
  await firstLine(world, 'messages shop -f');
  await each('close shop Over --force\nstatus --all\nreopen shop');
}

async function merging(_t: ExecutionContext, world: World) {
  const { box, repo, cli, rooms, commit } = world;
  const team = 'repo:\n  gate: test ! -e red\nroles:\n  builder:\n    tier: light\n';
  commit(repo, '.rooms/team.yaml', team);
  await rooms('new shop Shop');
  await cli('check shop --approve');
  for (const title of ['One', 'Two', 'Red']) await rooms(`add shop ${title} ${READY}`);
  const started = await cli('spawn shop --ready --backend idle');
  for (const [index, name] of ['one', 'two', 'red'].entries()) {
    commit(started[index].cwd, name);
    await cli(`done shop T0${index + 1} --review ${FINISHED}`);
  }
  await cli('diff shop T01');
  await cli('diff shop T01 --stat');
  await cli('review shop T01 --accept');
  await cli('merge shop T01 T02');
  await cli('merge shop T03');
  await cli('revert shop T02');
  await cli('review shop T02 --changes More');
  commit(repo, 'base');
  await cli('sync shop');
  await cli('diff shop');
  await cli('land shop');
  const [{ id }] = await cli('inbox');
  await cli(`answer shop ${id} a`);
  await cli('down shop --force');
  await cli('prune shop');
  await rooms('drop shop T03 Red');
  await cli('prune shop --discard T03 -y');
  box.write(join(repo, 'broken.yaml'), 'max_turns: many\n');
  await cli('check broken.yaml');
}

async function sessions(_t: ExecutionContext, world: World) {
  const { box, cli, spawned, rooms, run, agent } = world;
  async function reach(state: string) {
    const now = async () => (await run({ kind: 'owner' }, 'state shop T01')).stdout;
    await until(state, async () => (await now().catch(() => '')).startsWith(state));
    const { code, stdout } = await box.run(['state', 'shop', 'T01', '--json']);
    world.note(`rooms state shop T01, when ${state}`, code, JSON.parse(stdout));
  }
  await rooms('new shop Shop');
  await rooms(`add shop Build ${READY}`);
  await cli('state shop lead');
  const hold = box.write(join(box.user, 'hold'), '');
  const spawning = cli('spawn shop T01');
  await reach('starting: its program');
  rmSync(hold);
  await spawning;

  const worker = agent('shop-t01');
  worker.report('busy');
  await reach('busy');
  await cli('stop shop T01 -w 0');
  await cli('restart shop T01 --fresh');
  const again = agent('shop-t01');
  const asking = again.hook('permission', PERMISSION);
  const { id } = await until('the prompt', () => hasPrompt(world));
  await reach('waiting');
  await cli('send shop T01 Hello');
  await cli('inbox');
  await cli(`show shop ${id}`);
  await cli(`answer shop ${id} a`);
  await asking;
  await again.hook('failure', { error: 'rate_limit' });
  await reach('limited');
  await cli('whoami --session shop-t01');
  const content = [{ type: 'text', text: 'Hello' }];
  const said = { type: 'assistant', timestamp: new Date(), message: { content } };
  box.write(join(box.user, '.claude/projects/shop/shop-t01.jsonl'), `${JSON.stringify(said)}\n`);
  await spawned('tail shop T01 -n 1 --no-follow');

  await cli('spawn shop --lead');
  agent('shop-lead').report('idle');
  await cli('state shop lead --wait-for idle -w 60');
  await cli('open shop scout --backend shell');
  await cli('send shop scout --no-wait echo hello');
  await cli('peek shop scout -n 3');
  await cli('interrupt shop scout');
  await cli('ls');
  await cli('status shop');
  const denied = 'echo "error connecting to test (Operation not permitted)" >&2; exit 1';
  box.write(join(box.root, 'denied/tmux'), `#!/bin/sh\n${denied}\n`, 0o755);
  await spawned('state shop scout', { env: { PATH: `${box.root}/denied:${box.env.PATH}` } });
  await cli('stop shop scout --force');
  await cli('up shop scout');
  await cli("do 'Fix the typo'");
  await cli('down --force');
}

async function setup(t: ExecutionContext, world: World) {
  const { box, cli, spawned, rooms } = world;
  const as = (id: string) => ({ env: { CLAUDE_ROOMS_SESSION: id, CLAUDE_PID: `${process.pid}` } });
  await rooms('new shop Shop');
  await spawned('lead shop', as('first'));
  await spawned('join shop --as web', as('second'));
  await cli('leave shop --as web');
  await cli('install --yes');
  await cli('connect cursor -y');
  await cli('connect cursor --undo -y');
  await cli('doctor --notify');
  await cli('targets');
  await spawned('service install');
  await spawned('service uninstall');
  box.configure({ transport: { kind: 'nats', url: (await Nats.start(t)).url } });
  await cli('invite shop laptop');
  await cli('invite shop');
  await cli('invite shop laptop --revoke');
}

async function routes(t: ExecutionContext, world: World) {
  const { box, cli, rooms, json, note, commit, agent } = world;
  box.useSampleHome();
  await rooms('new shop Shop');
  await rooms(`add shop Build ${READY}`);
  commit((await json('spawn shop T01 --backend idle')).cwd, 'one');
  await rooms(`done shop T01 ${FINISHED}`);
  await rooms('merge shop T01');
  await rooms('land shop');
  await rooms('ask shop Name? -o One -o Two --door one --pick a --pick-reason Short --why Public');
  for (const title of ['Sort?', 'Trim?']) await rooms(`ask shop ${title} -o A -o B --default a`);
  await rooms('open shop scout --backend shell');
  await rooms('open shop asker');
  await rooms('spawn shop --lead');
  await rooms('new stuck Stuck --no-repo');
  await rooms('add stuck Bare');
  const asking = agent('shop-asker').hook('permission', PERMISSION);
  await until('the prompt', () => hasPrompt(world));

  const { url, output } = await runServe(t, box, ['--json']);
  await until('the whole line', () => output.stdout.includes('\n'));
  note('rooms serve', null, JSON.parse(output.stdout));
  let cookie = '';
  async function http(path: string, body?: object | string, type = 'application/json') {
    const method = body === undefined ? 'GET' : 'POST';
    const reply = await fetch(new URL(path, url), {
      method,
      headers: { cookie, 'content-type': type },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    cookie = reply.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    const [kind = ''] = reply.headers.get('content-type')?.split(';') ?? [];
    const value = kind.endsWith('json') ? await reply.json() : await reply.body?.cancel();
    note(`${method} ${path.replace(/=.*/, '=')} (${kind})`, reply.status, value);
    return value;
  }

  await http('/api/cards/shop/D01/answer', { choice: 'a' });
  box.configure({ ...world.config, page: { url: 'https://rooms.example/' } });
  const { link } = await cli('serve --pair');
  await http('/api/pair', { token: link.split('#pair=')[1] });
  const { receipt_id } = await http('/api/rooms/export/messages', { text: 'Hi', client_id: '1' });
  await http('/api/cards/export/D02/question', { text: 'Why?', client_id: '2' });
  const reads = `/ /manifest.webmanifest /icon.svg /icon.png /api/events /api/inbox /api/rooms
    /api/rooms/export /api/rooms/shop /api/rooms/shop/sessions/scout /api/receipts?ids=${receipt_id}
    /api/cards/shop/T01 /api/cards/shop/Q01 /api/cards/export/PRD/document /api/cards/shop/D01/diff
    /api/cards/shop/T01/diff /api/rooms/nowhere /api/cards/shop/D99 /api/nothing`;
  for (const path of reads.split(/\s+/)) await http(path);
  const events = (await fetch(new URL('/api/events', url))).body?.getReader();
  const first = Buffer.from((await events?.read())?.value ?? []).toString();
  await events?.cancel();
  note('event: change', null, JSON.parse(/event: change\ndata: (.*)/.exec(first)?.[1] ?? 'null'));

  const { version } = await http('/api/cards/shop/D02');
  await http('/api/cards/shop/D02/answer', { choice: 'a', if_match: 'stale' });
  await http('/api/cards/shop/D02/answer', { choice: 'a', note: 'Fine', if_match: version });
  await http('/api/cards/shop/D02/answer', { choice: 'b' });
  await http('/api/cards/shop/D03/stop', { note: 'Wait' });
  await http('/api/cards/shop/D04/stop', { choice: 'b' });
  await http('/api/cards/shop/Q01/answer', { choice: 'b' });
  await asking;
  await http('/api/cards/shop/D01/answer', { choice: 'a' });
  await http('/api/rooms/shop/sessions/scout/interrupt', {});
  await http('/api/rooms/shop/wake', { note: 'Go on', client_id: '3' });
  await http('/api/rooms/shop/up', {});
  await http('/api/rooms/shop/pause', { paused: true });
  await http('/api/rooms/shop/messages', '{');
  await http('/api/rooms/shop/messages', 'Hi', 'text/plain');
  await http('/api/rooms/shop/messages', { text: 'x'.repeat(70_000) });
  await cli('serve --unpair');
  await cli('serve --stop');
}

async function tools(t: ExecutionContext, { box, note, commit }: World) {
  async function connect(id: string) {
    const { client } = await mcpClient(t, box, { CLAUDE_ROOMS_SESSION: id });
    return async (name: string, input: object = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: { ...input } });
      const text = (content as { text: string }[])[0]?.text ?? '';
      if (isError) t.log(`${name}: ${text}`);
      const value = /^[[{]/.test(text) ? JSON.parse(text) : text;
      note(`tool ${name}`, isError ? 1 : 0, value);
      return value;
    };
  }
  const [lead, guest] = await Promise.all([connect('first'), connect('second')]);
  await lead('new', { name: 'shop', title: 'Shop', goal: 'Sell' });
  await guest('join', { room: 'shop', as: 'web' });
  const { id } = await guest('tell', { text: 'Cents?', kind: 'question', to: 'lead' });
  await lead('tell', { text: 'Yes', re: id });
  await lead('add', { title: 'Build', acceptance: ['works'], inputs: ['README.md'] });
  commit((await lead('spawn', { item: 'T01', backend: 'idle' })).cwd, 'one');
  await lead('ask', { question: 'Name?', options: ['One', 'Two'], door: 'one' });
  await lead('log', { id: 'T01', text: 'Begun' });
  await lead('need', { id: 'T01', text: 'Help' });
  await lead('list', { all: true });
  await lead('status');
  await lead('answer', { id: 'D01', choice: 'a', quote: 'One, please' });
  await lead('show', { id: 'D01' });
  await lead('done', { id: 'T01', tick: 'all', done: 'Built', next: 'none (last)', review: true });
  await lead('review', { id: 'T01', accept: true });
  await lead('merge', { ids: ['T01'] });
  await lead('land');
  await lead('show', { id: 'T01' });
  await lead('messages', { limit: 50 });
  await guest('leave');
  await lead('show', { id: 'T99' });
}

export const SCRIPTS = { records, merging, sessions, setup, routes, tools };

/** The tools that each kind of caller is shown. */
export async function toolsByCaller(t: ExecutionContext, { box, config, rooms, json }: World) {
  await rooms('new shop Shop');
  await rooms(`add shop Build ${READY}`);
  await Promise.all(
    ['spawn shop T01', 'spawn shop --lead', 'open shop scout'].map((it) => rooms(it)),
  );
  await box.run(['join', 'shop', '--as', 'web'], { env: { CLAUDE_ROOMS_SESSION: 'visitor' } });
  const { url } = await Nats.start(t);
  box.configure({ ...config, transport: { kind: 'nats', url } });
  const { token } = await json('invite shop laptop');
  const list = async (env: NodeJS.ProcessEnv, flags?: string[]) =>
    (await (await mcpClient(t, box, env, flags)).client.listTools()).tools;
  return {
    outside: await list({}),
    lead: await list({ CLAUDE_ROOMS_SESSION: 'shop-lead' }),
    worker: await list({ CLAUDE_ROOMS_SESSION: 'shop-t01' }),
    seat: await list({ CLAUDE_ROOMS_SESSION: 'shop-scout' }),
    guest: await list({ CLAUDE_ROOMS_SESSION: 'visitor' }),
    remote: await list({ ROOMS_REMOTE: url, ROOMS_TOKEN: token }),
    named: await list({}, ['--name-caller']),
  };
}
