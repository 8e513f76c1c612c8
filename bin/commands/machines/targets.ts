import { oneLine } from '../../../src/base/text.ts';
import type { TargetReport } from '../../../src/remote/findings.ts';
import { defineCommand } from '../../cli/command.ts';
import { columns, green, red, yellow } from '../../cli/style.ts';

function verdict({ answers, problems }: TargetReport): string {
  if (!answers) return red('no answer');
  return problems.length > 0 ? yellow('answers, but is not ready') : green('ready');
}

export default defineCommand({
  summary: 'List the places where sessions can run, and whether each answers',
  details: 'A target is `local`, or one under "targets" in the config.',
  args: [],
  examples: ['rooms targets'],
  async run({ home }) {
    const { inspectTargets } = await import('../../../src/remote/findings.ts');
    const { targets, broker } = await inspectTargets(home);
    const rows = targets.map((it) => [it.name, it.kind, oneLine(it.address), verdict(it)]);
    const notes = targets.flatMap(({ name, problems }) =>
      problems.map(({ text, fix }) => `${name} ${text}. ${fix}.`),
    );
    if (broker) notes.push(`Broker: ${broker.text}.${broker.fix ? ` ${broker.fix}` : ''}`);
    const text = [columns(rows), notes.map(oneLine).join('\n')].filter(Boolean).join('\n\n');
    return { json: targets, text };
  },
});
