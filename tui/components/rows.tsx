import { Box, Text } from 'ink';
import { type Context, createContext, memo, type ReactNode, use } from 'react';
import type { Rect } from '../state/layout.ts';
import { toAnsi } from '../text/ansi.ts';
import { fitted, type Line, type Style } from '../text/line.ts';
import { useDashboard, useStore } from './hooks.ts';

/** True for what lies behind a dialog. */
export const Dimmed: Context<boolean> = createContext(false);

const BEHIND: Style = { tone: 'faint' };

/** A row whose text has not changed is left alone, so Ink does not measure it again. */
const Row = memo(({ text }: { text: string }) => <Text wrap="truncate">{text}</Text>);

export function Rows({ lines, width }: { lines: Line[]; width: number }): ReactNode {
  const theme = useStore(useDashboard().theme);
  const shown = use(Dimmed)
    ? lines.map((row) => row.map((piece) => ({ ...piece, style: BEHIND })))
    : lines;
  return (
    <Box flexDirection="column" width={width} flexShrink={0}>
      {shown.map((row, index) => (
        <Row key={index} text={toAnsi(fitted(row, width), theme)} />
      ))}
    </Box>
  );
}

/** Puts its children at a place on the screen, over whatever came before. */
export function At({ rect, children }: { rect: Rect; children: ReactNode }): ReactNode {
  return (
    <Box position="absolute" left={rect.x} top={rect.y} width={rect.width} flexDirection="column">
      {children}
    </Box>
  );
}
