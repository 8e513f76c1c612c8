// What every transport must do.
import { randomUUID } from 'node:crypto';
import test, { type ExecutionContext } from 'ava';
import { RoomsError } from '../../src/base/errors.ts';
import { type Transport, Unreachable } from '../../src/remote/transports/transport.ts';
import { until } from '../support/until.ts';

export type Rig = {
  connect(): Promise<Transport>;
  connectWithWrongLogin(): Promise<Transport>;
};

export type Outage = Rig & { cut(): Promise<void>; restore(): Promise<void> };

async function pair(t: ExecutionContext, rig: Rig) {
  const [writer, reader] = await Promise.all([rig.connect(), rig.connect()]);
  t.teardown(() => Promise.all([writer.close(), reader.close()]).then());
  const heard: string[] = [];
  const hear = (text: string) => void heard.push(text);
  const hears = (text: string) => until(`"${text.slice(0, 20)}"`, () => heard.includes(text));
  return { writer, reader, heard, hear, hears, name: randomUUID() };
}

export function transportContract(title: string, start: (t: ExecutionContext) => Promise<Rig>) {
  test(`${title}: a text reaches its address and no other, up to the largest`, async (t) => {
    const { writer, reader, heard, hear, hears, name } = await pair(t, await start(t));
    await reader.receive(name, hear);
    const largest = 'x'.repeat(writer.largest);
    writer.send(`${name}-other`, 'astray');
    writer.send(name, 'héllo "there"\n');
    writer.send(name, largest);
    await hears(largest);
    t.deepEqual(heard, ['héllo "there"\n', largest]);
  });

  test(`${title}: a feed keeps its order, and stores an id once`, async (t) => {
    const { writer, reader, heard, hear, hears, name } = await pair(t, await start(t));
    await reader.follow(name, 'laptop', hear);
    await Promise.all(
      ['1', '2', '2', '1', '3'].map((id) => writer.append(name, id, `entry ${id}`)),
    );
    await hears('entry 3');
    t.deepEqual(heard, ['entry 1', 'entry 2', 'entry 3']);
  });

  test(`${title}: a named reader gets what it missed, and a nameless one starts now`, async (t) => {
    const rig = await start(t);
    const { writer, reader, heard, hear, hears, name } = await pair(t, rig);
    const first = await rig.connect();
    await first.follow(name, 'laptop', () => {});
    await first.close();
    await writer.append(name, '1', 'missed');

    const fresh: string[] = [];
    await writer.follow(name, undefined, (text) => fresh.push(text));
    await reader.follow(name, 'laptop', hear);
    await hears('missed');
    await writer.append(name, '2', 'new');
    await hears('new');
    t.deepEqual([...new Set(heard)], ['missed', 'new']);
    t.deepEqual(await until('the nameless reader', () => fresh.length > 0 && fresh), ['new']);
  });

  test(`${title}: a wrong login is refused, and is not repeated in the error`, async (t) => {
    const rig = await start(t);
    const error = await t.throwsAsync(rig.connectWithWrongLogin(), { instanceOf: RoomsError });
    t.regex(error.message, /refused/);
    t.notRegex(error.message, /wrong-secret/);
  });
}

/** For a broker that the test can take away. */
export function outageContract(title: string, start: (t: ExecutionContext) => Promise<Outage>) {
  test(`${title}: receiving and following outlast an outage, which keeps nothing back`, async (t) => {
    const rig = await start(t);
    const { writer, reader, heard, hear, hears, name } = await pair(t, rig);
    await reader.receive(name, hear);
    await reader.follow(name, 'laptop', hear);

    await rig.cut();
    await until('the loss to show', () => !writer.isConnected() && !reader.isConnected());
    await t.throwsAsync(rig.connect(), { instanceOf: Unreachable });
    writer.send(name, 'too late');
    await rig.restore();
    await until('both to be back', () => writer.isConnected() && reader.isConnected());

    await writer.append(name, '1', 'stored');
    await hears('stored');
    writer.send(name, 'sent');
    await hears('sent');
    t.deepEqual([...new Set(heard)], ['stored', 'sent']);
  });
}
