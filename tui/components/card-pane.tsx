import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { answer, answerWithKey } from '../actions/answering.ts';
import type { Entry } from '../entries/entry.ts';
import { answerHint, cardDetail, heldLines, optionLines } from '../present/card.ts';
import { inside } from '../state/layout.ts';
import { keyFor } from '../terminal/keymap.ts';
import { faint, keyCap, type Line, line, span, toned } from '../text/line.ts';
import { stacked } from '../text/wrap.ts';
import { useDashboard, useRegion, useScroll, useStore } from './hooks.ts';
import { type DetailProps, Pane } from './pane.tsx';
import { Select } from './select.tsx';

/** A card. Its text scrolls, and its options always stay in sight below. */
export function CardPane({ rect, entry, isFocused }: DetailProps<Entry<'card'>>): ReactNode {
  const app = useDashboard();
  const area = inside(rect);
  const { width, height } = area;
  const change = useStore(app.guard.change);
  const isCovered = useStore(app.overlays.current) !== undefined;
  const isArmed = useStore(app.guard.isQuiet) && !change && !isCovered;
  const highlighted = useStore(app.nav.option);
  const { title, badge, text, items, foot } = useMemo(
    () => partsOf(entry, width, height, isArmed),
    [entry, width, height, isArmed],
  );
  const textHeight = Math.max(1, Math.min(text.length, height - foot.length - 1));
  const top = useScroll(app.nav.detail, textHeight, text.length);
  useLayoutEffect(() => app.guard.show(entry), [app, entry]);
  useLayoutEffect(() => () => app.guard.show(undefined), [app]);

  const hidden = text.length - top - textHeight;
  const gap = line(
    hidden > 0 &&
      line(toned('warn', `↓ ${hidden} more  `), keyCap(keyFor('Ctrl+D')), faint(' scrolls')),
  );
  const optionsArea = { ...area, y: area.y + textHeight + 1, height: height - textHeight - 1 };
  const isChoosing = highlighted !== undefined && optionsArea.height > 0;
  const keyOfRow = items.flatMap(({ key, lines }) => lines.map(() => key));
  useRegion({
    rect: { ...optionsArea, height: Math.min(optionsArea.height, keyOfRow.length) },
    click: ({ y }) => answerWithKey(app, entry, keyOfRow[y] ?? ''),
  });
  const held = heldLines(entry, width);
  const hasSpare = optionsArea.height > foot.length + held.length + 1;
  return (
    <>
      <Pane
        rect={rect}
        title={change ? line(span(change, { tone: 'warn', inverse: true })) : title}
        badge={badge}
        isFocused={isFocused}
        lines={[
          ...text.slice(top, top + textHeight),
          gap,
          ...(isChoosing ? foot.map(() => []) : foot),
          ...(hasSpare ? [[], ...held] : []),
        ]}
        extent={{ top, height: textHeight, total: text.length }}
      />
      {isChoosing && (
        <Select
          key={entry.key}
          rect={optionsArea}
          items={items}
          initial={highlighted}
          onHighlight={(key) => app.nav.option.set(key)}
          onSelect={(choice) => answer(app, entry, { choice })}
        />
      )}
    </>
  );
}

/** Options that would crowd out the text are cut to a row each, and given whole in the text. */
function partsOf(entry: Entry<'card'>, width: number, height: number, isArmed: boolean) {
  const { card } = entry;
  const { lines, ...titles } = cardDetail(entry, width);
  const itemsOf = (isCut: boolean) =>
    card.options.map((option) => ({
      key: option.key,
      lines: optionLines(card, option, width, { isCut, isArmed }),
    }));
  const rowsOf = (items: { lines: Line[] }[]) => items.flatMap((item) => item.lines);
  const whole = itemsOf(false);
  const hint = answerHint(card, width);
  const spare =
    height - 1 - hint.length - Math.min(lines.length, Math.max(5, Math.ceil(height / 3)));
  const isCut = rowsOf(whole).length > Math.max(spare, whole.length);
  const items = isCut ? itemsOf(true) : whole;
  return {
    ...titles,
    items,
    text: stacked(lines, isCut && rowsOf(whole)),
    foot: [...rowsOf(items), ...hint],
  };
}
