import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { detailOf } from '../present/details.ts';
import { inside } from '../state/layout.ts';
import { CardPane } from './card-pane.tsx';
import { useDashboard, useRegion, useScroll } from './hooks.ts';
import { LivePane } from './live-pane.tsx';
import { type DetailProps, moreBelow, Pane } from './pane.tsx';

export function DetailPane({ entry, ...props }: DetailProps): ReactNode {
  const { nav } = useDashboard();
  useLayoutEffect(() => nav.detail.moveTo(0), [entry.key]);
  useRegion({
    rect: props.rect,
    wheel: (by) => nav.detail.moveBy(by),
    click: () => nav.pane.set('detail'),
  });
  if (entry.kind === 'card') return <CardPane entry={entry} {...props} />;
  if (entry.kind === 'session') return <LivePane key={entry.key} entry={entry} {...props} />;
  return <TextPane entry={entry} {...props} />;
}

function TextPane({ rect, entry, isFocused }: DetailProps): ReactNode {
  const { width, height } = inside(rect);
  const { lines, ...titles } = useMemo(() => detailOf(entry, width), [entry, width]);
  const top = useScroll(useDashboard().nav.detail, height, lines.length);
  const extent = { top, height, total: lines.length };
  return (
    <Pane
      {...titles}
      rect={rect}
      isFocused={isFocused}
      lines={lines.slice(top, top + height)}
      extent={extent}
      footnote={moreBelow(extent)}
    />
  );
}
