import type { VNode } from 'preact';
import type { LandReport as Report } from '../../../src/room/land-report.ts';
import { describeChecks, landRows } from '../../../src/room/land-words.ts';
import { Icon } from '../parts/icon.tsx';
import { visible, Words } from '../parts/text.tsx';
import { withoutCommands } from '../state/advice.ts';

const ICONS = { good: 'check', caution: 'warning', plain: 'dot' } as const;

export function LandReport({ report, room }: { report: Report; room: string }): VNode {
  // The other rows quote agents, whose words are left whole.
  const advising = [report.gate ? undefined : describeChecks(report, room), report.note];
  return (
    <ul class="report">
      {landRows(report, room).map(({ tone, text }, index) => (
        <li key={index} class={`is-${tone}`}>
          {tone !== 'said' && <Icon name={ICONS[tone]} />}
          <span>
            <Words text={visible(advising.includes(text) ? withoutCommands(text) : text)} />
          </span>
        </li>
      ))}
    </ul>
  );
}
