import { randomUUID } from 'node:crypto';
import test from 'ava';
import { tell } from '../../src/actions/rooms/tell.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { followLog } from '../../src/remote/client/follow-log.ts';
import { forwardCommand } from '../../src/remote/client/forward.ts';
import { openLink } from '../../src/remote/client/link.ts';
import { startSweeper, withGuest } from '../support/machines.ts';
import { until } from '../support/until.ts';

test.serial(
  'killing the broker and the sweeper in mid-flow loses nothing and repeats nothing',
  async (t) => {
    const { box, remote, nats, said } = await withGuest(t);
    let sweeper = startSweeper(t, box);
    const link = await openLink(remote.env);
    t.teardown(() => link.close());
    const followed: string[] = [];
    const following = (async () => {
      for await (const { from, text } of followLog(link, 0)) {
        followed.push(`${from}: ${text}`);
        if (text === 'the end') return;
      }
    })();

    const sent: string[] = [];
    const say = (text: string) => {
      sent.push(`laptop: ${text}`);
      return link.call({ kind: 'command', id: randomUUID(), argv: ['tell', '.', text] });
    };
    let isOver = false;
    const senders = ['a', 'b', 'c'].map(async (name) => {
      for (let count = 0; !isOver; count++) await say(`${name}${count}`);
    });
    const flows = () => {
      const before = said().length;
      return until('more messages', () => said().length > before + 5);
    };

    await flows();
    await nats.kill();
    await nats.restart();
    await flows();
    await sweeper.kill();
    sweeper = startSweeper(t, box);
    await flows();
    isOver = true;
    await Promise.all(senders);
    await say('the end');
    await following;

    t.deepEqual(said().sort(), sent.sort());
    t.deepEqual(followed, said());
  },
);

test.serial(
  'a command waits out a short outage, and fails in one line after a long one',
  async (t) => {
    const { box, remote, nats, said } = await withGuest(t);
    const brief = { ...remote.env, ROOMS_REMOTE_TIMEOUT: '0.5' };
    const argv = ['tell', '.', 'Once'];
    await t.throwsAsync(forwardCommand(brief, argv), {
      message: /host does not answer.*rooms serve/,
    });

    await nats.kill();
    const failed = await remote.run(argv, { env: brief });
    t.is(failed.code, 1);
    t.regex(
      failed.stderr,
      /^rooms: Cannot reach the broker at nats:\/\/127\.0\.0\.1:\d+ [^\n]*\n$/,
    );

    const waiting = forwardCommand(remote.env, argv);
    const sweeper = startSweeper(t, box);
    await nats.restart();
    t.is((await waiting).exitCode, 0);
    t.deepEqual(said(), ['laptop: Once']);

    // A host that hangs gets the request all the same, and carries it out when it wakes.
    const late = ['tell', '.', 'Late'];
    sweeper.child.kill('SIGSTOP');
    await t.throwsAsync(forwardCommand(brief, late), { message: /applies only once/ });
    sweeper.child.kill('SIGCONT');
    await until('the late request', () => said().length === 2);
    await forwardCommand(remote.env, late);
    t.deepEqual(said(), ['laptop: Once', 'laptop: Late']);
  },
);

test.serial('messages in a reply that a hook never passed on are told again', async (t) => {
  const { box, remote, home, context } = await withGuest(t);
  startSweeper(t, box);
  const link = await openLink(remote.env);
  t.teardown(() => link.close());
  const payload = { session_id: 'first', tool_calls: [] };
  const hook = async (event: string, missed = false) =>
    (await link.call({ kind: 'hook', id: randomUUID(), event, payload, pid: 7, missed })).output;

  t.regex(await hook('start'), /laptop/);
  await t.throwsAsync(hook('constructor'), { message: /^No hook "constructor"/ });
  await tell(context, { room: 'export', text: 'Use cents', to: 'laptop' });
  t.regex(await hook('tools'), /Use cents/);
  t.regex(await hook('tools', true), /Use cents/);
  await hook('tools');
  t.deepEqual(new Mailbox(home, 'export', 'laptop').unread(), []);
});
