import type { ReactNode } from 'react';
import { welcomeLines } from '../present/empty.ts';
import { inside, type Rect } from '../state/layout.ts';
import { useDashboard, useStore } from './hooks.ts';
import { Pane } from './pane.tsx';

/** Blank under a dialog, around which scraps of its text would show. */
export function Welcome({ rect }: { rect: Rect }): ReactNode {
  const isCovered = useStore(useDashboard().overlays.current) !== undefined;
  const lines = isCovered ? [] : welcomeLines(inside(rect));
  return <Pane rect={rect} title={[]} isFocused={false} lines={lines} />;
}
