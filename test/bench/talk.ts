// The grid with nine busy agents, and a conversation with a 50 MB transcript. Stand-ins redraw
// their panes ten times a second, and their transcripts grow by a tool call each second.
import type { ExecutionContext } from 'ava';
import { withRoom } from '../support/in-process.ts';
import { called, giveTranscript, result, said } from '../support/talking-agents.ts';
import { ms, type Row } from './comparisons.ts';
import { idleCost, keyToPaint, keyToScreen, type Program } from './dashboard.ts';
import { outsideAva } from './measure.ts';

const REDRAW = `let frame = 0;
setInterval(() => console.log('\\x1b[32m●\\x1b[0m \\x1b[1mBash\\x1b[0m(npm test) step ' + ++frame +
  '\\n  \\x1b[2m└ passed, and here is a line of its output that is longer than a cell is wide\\x1b[0m'), 100)`;

async function busyAgents(t: ExecutionContext, count: number) {
  const { box, home, rooms } = await withRoom(t);
  box.configure({ backends: { busy: { command: [process.execPath, '-e', REDRAW] } } });
  const agents = [];
  for (let seat = 1; seat <= count; seat++) {
    await rooms(`open shop agent-${seat} --backend busy --cwd ${box.user}`);
    agents.push(await giveTranscript(home, `agent-${seat}`, box.root));
  }
  return { env: box.env, agents };
}

export async function measureTalk({ rooms }: { rooms: string }): Promise<Row[]> {
  const screen = { argv: [rooms], ready: '? help', columns: 200, rows: 50 };
  const grid = await outsideAva(async (t) => {
    const { env, agents } = await busyAgents(t, 9);
    const working = setInterval(() => {
      const call = called('Edit', { file_path: `/shop/src/${Date.now()}.ts` });
      for (const { write } of agents) write(result('x'.repeat(4000)), call);
    }, 1000);
    t.teardown(() => clearInterval(working));
    const steps = [{ key: 'W', shows: /(● busy.*){9}.*Editing src/s }];
    return idleCost({ ...screen, env, steps }, 30);
  });

  return outsideAva(async (t) => {
    const { env, agents } = await busyAgents(t, 1);
    const turn = (step: number) =>
      said(`Step ${step}: the **cart** now rounds in \`cents\`.`) +
      called('Bash', { command: 'npm test' }) +
      result('passed\n'.repeat(600));
    agents[0]?.write(...Array.from({ length: 10_000 }, (_, step) => turn(step)));
    const program: Program = { ...screen, env, steps: [{ key: '3', shows: 'agent-1' }] };
    const open = { key: 'T', shows: 'Step 9999' };
    const inside = { ...program, steps: [...(program.steps ?? []), open] };
    const typing = [
      { key: '/', shows: 'Search the' },
      { key: 'Step 7:', shows: 'Step 7:' },
    ];
    const search = { ...inside, steps: [...inside.steps, ...typing] };
    return [
      ['CPU with a grid of nine busy agents', `${grid.cpuPercent.toFixed(2)}%`, 'target 5%'],
      ['a 50 MB conversation opens', ms(await keyToScreen(program, open, 3))],
      [
        'a page of it scrolls',
        ms(await keyToPaint({ ...inside, keys: ['\x1b[5~', '\x1b[5~'] }, 20)),
      ],
      ['its first search', ms(await keyToScreen(search, { key: '\r', shows: 'Match 1 of 1' }, 3))],
    ];
  });
}
