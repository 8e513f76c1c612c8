import { setFields } from '../../../src/actions/rooms/set.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: "Change a record's fields",
  details: 'The id may also be BRIEF, NOW or PRD. The rules of the other commands apply here too.',
  args: ['room', 'id', 'key=value...'],
  flags: { force: { help: "skip the checks, except those that guard the owner's decisions" } },
  examples: ['rooms set export T02 cap_h=4 depends_on=T01', 'rooms set export NOW phase=building'],
  async run(context, { room, id, 'key=value': pairs }, { force }) {
    if (pairs.length === 0) refuse('Nothing to set. Add key=value.', 'usage');
    const fields = Object.fromEntries(pairs.map(splitPair));
    const record = await setFields(context, { room, id, fields, force });
    return { json: record, text: `${record.id}: set ${Object.keys(fields).join(', ')}` };
  },
});

function splitPair(pair: string): [string, string] {
  const equals = pair.indexOf('=');
  if (equals < 1)
    refuse(`"${pair.slice(0, 40)}" is not key=value. Quote values with spaces.`, 'usage');
  return [pair.slice(0, equals), pair.slice(equals + 1)];
}
