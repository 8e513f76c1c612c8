// What the real programs write, read as the dashboard reads it.
import test from 'ava';
import { History } from '../../src/sessions/history.ts';
import { ScreenReader } from '../../src/sessions/screens.ts';
import { readRoomView } from '../../src/snapshot/snapshot.ts';
import { lastLines } from '../../tui/present/screen.ts';
import { plainText } from '../../tui/text/search.ts';
import { withRoom } from '../support/claude-room.ts';
import { withCodex } from '../support/codex.ts';
import { bash, hold, say } from '../support/model.ts';
import { until } from '../support/until.ts';

for (const backend of ['claude', 'codex']) {
  test.serial(
    `the conversation, tool call and screen of the real ${backend} are read`,
    async (t) => {
      const world = await withRoom(t);
      const { home, worker } = world;
      await withCodex(t, world);
      await world.leaveLeadStopped();
      const [first, second] = [hold(bash('ls')), hold(say('It is **there**.'))];
      worker.script(first.step, second.step, hold().step);
      await world.spawn('T01', { backend });
      await first.reached();
      await world.tell('Is the README there?', 't01');
      first.release();
      await second.reached();
      await until('the tool call on its row', async () => {
        const { sessions } = (await readRoomView(home, 'export')).activity;
        return sessions.some(({ doing }) => doing === 'Running ls');
      });
      second.release();

      const address = { room: 'export', member: 't01' };
      const history = new History(home, address);
      await until('its reply', async () => {
        await history.readLater();
        return history.passages.some(({ text }) => text === 'It is **there**.');
      });
      t.like(history.passages, [
        { kind: 'prompt', text: '[rooms] Do T01: Write the export' },
        { kind: 'message', text: 'Is the README there?' },
        { kind: 'tool', doing: 'Running ls' },
        { text: 'It is **there**.' },
      ]);

      const screens = new ScreenReader(home, [address]);
      await until('its screen without the input box', async () => {
        const [{ screen = '' } = {}] = await screens.read(true);
        const shown = lastLines(screen, 120, 30).map(plainText).join('\n');
        return shown.includes('It is there.') && !/─{20}/.test(shown);
      });
    },
  );
}
