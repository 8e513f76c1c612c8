import SelectInput from 'ink-select-input';
import { createContext, type ReactNode, use } from 'react';
import type { Rect } from '../state/layout.ts';
import { fitted, type Line, line, restyled } from '../text/line.ts';
import { highlighted } from './pane.tsx';
import { At, Rows } from './rows.tsx';

export type SelectItem = { key: string; lines: Line[] };

type Props = {
  /** The text area of the pane that it lies in. */
  rect: Rect;
  items: SelectItem[];
  initial?: string;
  onHighlight?(key: string): void;
  onSelect(key: string): void;
};

const SelectContext = createContext<Pick<Props, 'rect' | 'items'>>(undefined as never);

/** Choices of one or more rows each. It gets only the keys that the action table passes on. */
export function Select({ rect, items, initial, onHighlight, onSelect }: Props): ReactNode {
  return (
    <At rect={{ ...rect, x: rect.x - 1, width: rect.width + 2 }}>
      <SelectContext value={{ rect, items }}>
        <SelectInput
          items={items.map(({ key }) => ({ label: key, value: key }))}
          initialIndex={Math.max(
            0,
            items.findIndex(({ key }) => key === initial),
          )}
          limit={rect.height}
          indicatorComponent={NoIndicator}
          itemComponent={Item}
          onHighlight={({ value }) => onHighlight?.(value)}
          onSelect={({ value }) => onSelect(value)}
        />
      </SelectContext>
    </At>
  );
}

function NoIndicator(): ReactNode {
  return null;
}

function Item({ label, isSelected }: { label: string; isSelected?: boolean }): ReactNode {
  const { rect, items } = use(SelectContext);
  const lines = (items.find(({ key }) => key === label)?.lines ?? []).map((row, index) => {
    const content = fitted(row, rect.width);
    if (!isSelected) return line(' ', content);
    return index === 0
      ? highlighted(content, true)
      : restyled(line(' ', content, ' '), { selected: true });
  });
  return <Rows lines={lines} width={rect.width + 2} />;
}
