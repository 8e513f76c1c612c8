import test, { type ExecutionContext } from 'ava';
import { identifyConversation } from '../../src/change/identify.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { noteWhereabouts, registerConversation } from '../../src/sessions/conversation.ts';
import { withRoom } from '../support/in-process.ts';

async function withGuests(t: ExecutionContext) {
  const world = await withRoom(t);
  const { home, as } = world;
  /** Runs commands inside a conversation, which is open when it has a process. */
  function inside(id: string, pid: number | undefined) {
    registerConversation(home, id);
    noteWhereabouts(home, id, { pid });
    return async (line: string) => as(await identifyConversation(home, id))(line);
  }
  const unread = (name: string) => new Mailbox(home, 'shop', name).unread().map(({ text }) => text);
  return { ...world, inside, unread };
}

test('a guest hears from its joining on, and never itself', async (t) => {
  const { rooms, json, inside, unread } = await withGuests(t);
  const [api, web] = [inside('one', process.pid), inside('two', process.pid)];
  await rooms('tell shop Earlier --to all');
  await api('join shop --as api');
  await api('join shop --as api');
  t.regex(await web('join shop --as web'), /^You are "web" in shop\. Also here: api\./);
  await api('tell . Hello');
  t.deepEqual([unread('api'), unread('web')], [[], ['Hello']]);

  await web('leave .');
  await t.throwsAsync(api('tell . Hello --to web'), { message: /No member "web"/ });
  t.deepEqual(
    (await json('messages shop')).map(({ kind }: { kind: string }) => kind),
    ['status', 'join', 'join', 'status', 'leave'],
  );
});

test('a name passes on once its conversation has ended, with what it had not read', async (t) => {
  const { rooms, inside, unread } = await withGuests(t);
  const [old, next] = [inside('old', undefined), inside('next', process.pid)];
  await old('join shop --as api');
  await rooms('tell shop Waiting --to api');
  await next('join shop --as api');
  t.deepEqual(unread('api'), ['Waiting']);
  await t.throwsAsync(old('leave shop'), { message: /not a guest/ });
});

test('joining and leaving say what is in the way', async (t) => {
  const { box, rooms, inside } = await withGuests(t);
  const [api, web] = [inside('one', process.pid), inside('two', process.pid)];
  await rooms('new other Other --no-repo');
  box.write(
    `${box.home}/shop/team.yaml`,
    'roles:\n  critic: { kind: reviewer, workdir: { type: project } }\n',
  );
  await api('join shop --as api');
  const refusals: [typeof api, string, RegExp][] = [
    [rooms, 'join shop --as me', /no agent's conversation/],
    [rooms, 'join shop --as me --session ../x', /conversation id/],
    [web, 'join shop', /needs a name/],
    [web, 'join shop --as owner', /reserved/],
    [web, 'join shop --as T01', /reserved/],
    [web, 'join shop --as ../x', /cannot be a name/],
    [web, 'join shop --as api', /taken/],
    [web, 'join shop --as critic', /taken/],
    [web, 'leave shop --as api', /Only the owner or the lead/],
    [api, 'join other --as api', /rooms leave shop/],
  ];
  for (const [run, line, message] of refusals) await t.throwsAsync(run(line), { message }, line);

  await rooms('close shop Over');
  await t.throwsAsync(web('join shop --as web'), { message: /closed/ });
  await api('join other --as api');
  t.is(await rooms('leave other --as api'), 'api has left other.\n');
});
