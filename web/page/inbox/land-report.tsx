import type { VNode } from 'preact';
import type { LandReport as Report } from '../../../src/room/land-report.ts';
import { landRows } from '../../../src/room/land-words.ts';
import { Icon } from '../parts/icon.tsx';
import { visible, Words } from '../parts/text.tsx';

const ICONS = { good: 'check', caution: 'warning', plain: 'dot' } as const;

export function LandReport({ report, room }: { report: Report; room: string }): VNode {
  return (
    <ul class="report">
      {landRows(report, room).map(({ tone, text }, index) => (
        <li key={index} class={`is-${tone}`}>
          {tone !== 'said' && <Icon name={ICONS[tone]} />}
          <span>
            <Words text={visible(text)} />
          </span>
        </li>
      ))}
    </ul>
  );
}
