import {
  createContext,
  type Context as ReactContext,
  use,
  useLayoutEffect,
  useRef,
  useSyncExternalStore,
} from 'react';
import type { Dashboard } from '../dashboard.ts';
import { windowTop } from '../state/layout.ts';
import type { Region } from '../state/pointer.ts';
import type { Scroll } from '../state/scroll.ts';
import type { Readable } from '../state/store.ts';

export const DashboardContext: ReactContext<Dashboard> = createContext<Dashboard>(
  undefined as never,
);

export function useDashboard(): Dashboard {
  return use(DashboardContext);
}

export function useStore<Value>(store: Readable<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

export function useRegion(region: Region): void {
  const { pointer } = useDashboard();
  useLayoutEffect(() => pointer.add(region));
}

/** The first row to show of a list, so that `index` stays in sight. */
export function useWindow(index: number, height: number, total: number): number {
  const top = useRef(0);
  top.current = windowTop(top.current, index, height, total);
  return top.current;
}

/** The first row to show of scrolled text. */
export function useScroll(scroll: Scroll, height: number, total: number): number {
  const limit = Math.max(0, total - height);
  useLayoutEffect(() => {
    scroll.limit = limit;
  });
  return Math.min(useStore(scroll.top), limit);
}
