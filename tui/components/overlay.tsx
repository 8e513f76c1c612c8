import { type ReactNode, useMemo } from 'react';
import { choose } from '../actions/overlays.ts';
import type { Menu, Overlay, Pager } from '../overlays/overlays.ts';
import type { Picker } from '../overlays/picker.ts';
import { textOf } from '../overlays/text-edit.ts';
import { fieldLines } from '../present/field.ts';
import { centred, inside, type Rect } from '../state/layout.ts';
import { keyFor } from '../terminal/keymap.ts';
import { faint, keyCap, line, sliceLine, spread } from '../text/line.ts';
import { paragraphs } from '../text/wrap.ts';
import { FormView } from './form.tsx';
import { useDashboard, useRegion, useScroll, useStore, useWindow } from './hooks.ts';
import { moreBelow, Pane } from './pane.tsx';
import { Select } from './select.tsx';

export function OverlayView({ overlay, area }: { overlay: Overlay; area: Rect }): ReactNode {
  switch (overlay.kind) {
    case 'form':
      return <FormView form={overlay} area={area} />;
    case 'picker':
      return <PickerView picker={overlay} area={area} />;
    case 'menu':
      return <MenuView key={overlay.title} menu={overlay} area={area} />;
    case 'pager':
      return <PagerView pager={overlay} area={area} />;
    case 'review':
    case 'transcript':
    case 'grid':
      // The screen draws it, since it also stays beneath the others.
      return undefined;
  }
}

function PickerView({ picker, area }: { picker: Picker; area: Rect }): ReactNode {
  const app = useDashboard();
  const { query, choices, index } = useStore(picker.state);
  const rect = centred(
    area,
    Math.max(72, Math.min(100, area.width - 30)),
    Math.max(12, Math.min(22, area.height - 4)),
  );
  const { width, height: room } = inside(rect);
  const height = room - 2;
  const top = useWindow(index, height, choices.length);
  useRegion({
    rect,
    isOverlay: true,
    wheel: (by) => picker.moveBy(Math.sign(by)),
    click: ({ y }) => y >= 3 && y <= room && choose(app, choices[top + y - 3]),
  });
  const [prompt] = fieldLines(query, {
    width: width - 2,
    rows: 1,
    hint: picker.spec.hint,
    isFocused: true,
  });
  const rows = choices
    .slice(top, top + height)
    .map(({ label, aside }) => spread(label, aside, width));
  const nothing = line(textOf(query) !== '' && faint('Nothing matches.'));
  return (
    <Pane
      rect={rect}
      title={line(picker.spec.title)}
      footnote={line(choices.length > height && faint(`${index + 1} of ${choices.length}`))}
      isFocused
      lines={[
        line(keyCap('› '), prompt),
        line(faint('─'.repeat(width))),
        ...(rows.length > 0 ? rows : [nothing]),
      ]}
      selected={rows.length > 0 ? index - top + 2 : undefined}
    />
  );
}

function MenuView({ menu: { title, text, items }, area }: { menu: Menu; area: Rect }): ReactNode {
  const app = useDashboard();
  const { width } = inside(centred(area, 56, 0));
  const lines = paragraphs(text, width).slice(0, Math.max(0, area.height - items.length - 3));
  const rect = centred(area, 56, lines.length + items.length + 3);
  return (
    <>
      <Pane rect={rect} title={line(title)} isFocused lines={lines} />
      <Select
        rect={{ ...inside(rect), y: rect.y + lines.length + 2, height: items.length }}
        items={items.map(({ key, label }) => ({
          key,
          lines: [line(keyCap(keyFor(key)), '  ', label)],
        }))}
        onSelect={(chosen) =>
          choose(
            app,
            items.find(({ key }) => key === chosen),
          )
        }
      />
    </>
  );
}

function PagerView({ pager, area }: { pager: Pager; area: Rect }): ReactNode {
  const rect = centred(area, pager.mostWidth, area.height);
  const { width, height } = inside(rect);
  const { title, badge, lines } = useMemo(() => pager.page(width, height), [pager, width, height]);
  const top = useScroll(pager.scroll, height, lines.length);
  const left = useStore(pager.sideways);
  useRegion({ rect: area, isOverlay: true, wheel: (by) => pager.scroll.moveBy(by) });
  const extent = { top, height, total: lines.length };
  const visible = lines
    .slice(top, top + height)
    .map((row) => sliceLine(row, left, left + width + 1));
  return (
    <Pane
      rect={rect}
      title={title}
      badge={badge}
      isFocused
      lines={visible}
      extent={extent}
      footnote={moreBelow(extent)}
    />
  );
}
