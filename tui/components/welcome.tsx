import type { ReactNode } from 'react';
import { welcomeLines } from '../present/empty.ts';
import { inside, type Rect } from '../state/layout.ts';
import { Pane } from './pane.tsx';

export function Welcome({ rect }: { rect: Rect }): ReactNode {
  return <Pane rect={rect} title={[]} isFocused={false} lines={welcomeLines(inside(rect))} />;
}
