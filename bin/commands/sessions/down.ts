import { down } from '../../../src/actions/sessions/up.ts';
import { defineCommand } from '../../cli/command.ts';
import { describeStop, sessionJson } from './present.ts';

export default defineCommand({
  summary: 'Stop every session, to be brought back by `up`',
  args: ['room?'],
  flags: { force: { help: 'do not wait for turns to end' } },
  examples: ['rooms down', 'rooms down export --force'],
  async run(context, { room }, { force }) {
    const sessions = await down(context, { room, force });
    const lines = sessions.map((session) => `${session.room} ${describeStop(session)}`);
    return { text: lines.join('\n') || 'Nothing is running.', json: sessions.map(sessionJson) };
  },
});
