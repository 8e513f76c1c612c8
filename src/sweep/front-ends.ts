// The sweeper runs remote members' commands and hooks, which live in the layers above it. The
// entry point offers them here, unloaded, so that a home with no broker never pays for them.
import type { FrontEnds } from '../remote/host/answers.ts';

let load: (() => Promise<FrontEnds>) | undefined;

export function offerFrontEnds(loader: () => Promise<FrontEnds>): void {
  load = loader;
}

export function offeredFrontEnds(): Promise<FrontEnds> | undefined {
  return load?.();
}
