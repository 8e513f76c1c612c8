// Every exit code, JSON field, route and MCP tool of the first release is still there.
import test from 'ava';
import { fieldsOf, frozen, lostInputs, lostReplies, type Schema } from './interface-frozen.ts';
import { SCRIPTS, toolsByCaller } from './interface-scripts.ts';
import { openWorld } from './interface-world.ts';

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(`${name}: every reply keeps its code and its fields`, async (t) => {
    const world = await openWorld(t);
    await script(t, world);
    t.deepEqual(lostReplies(frozen(`replies/${name}.json`), world.replies), []);
  });
}

test('each caller keeps its tools, and each tool takes what it took', async (t) => {
  type Tools = { callers: Record<string, string[]>; inputs: Record<string, Schema> };
  const { callers, inputs } = frozen<Tools>('tools.json');
  const today = new Map(Object.entries(await toolsByCaller(t, await openWorld(t))));
  const lost = Object.entries(callers).flatMap(([caller, names]) =>
    names.flatMap((name) => {
      const then = structuredClone(inputs[name]) as Required<Schema>;
      if (caller === 'named') then.properties.conversation = { type: 'string' };
      const now = today.get(caller)?.find((tool) => tool.name === name)?.inputSchema;
      return lostInputs(then, now as Schema, `${caller}: ${name}`);
    }),
  );
  t.deepEqual(lost, []);
});

test('the comparison allows an addition, and notices a loss', (t) => {
  const reply = (value: unknown, code = 0) => ({ ls: { code, fields: fieldsOf(value) } });
  const then = reply([{ id: 1 }]);
  t.deepEqual(lostReplies(then, reply([{ id: 2, more: true }])), []);
  t.deepEqual(lostReplies(then, reply([{ id: '1' }])), ['ls: no number at [].id']);
  t.deepEqual(lostReplies(then, reply([{ id: 1 }], 2)), ['ls: 2 in place of 0']);

  const input = { properties: { kind: { enum: ['a', 'b'] }, to: { type: 'string' } } };
  t.deepEqual(
    lostInputs(input, { properties: { kind: { enum: ['a'] } }, required: ['kind'] }, 'x'),
    ['x.kind is newly required', 'x.kind takes no b', 'x.to is gone'],
  );
});
