import * as z from 'zod/mini';
import { defineAction } from '../action.ts';
import { OWNER_ONLY } from '../actor.ts';
import { summonSweeper } from '../sweeper-call.ts';
import { localUrl } from './address.ts';
import { askToStop, runningPages } from './running.ts';

export const stopPages = defineAction({
  verb: 'serve --stop',
  summary: "Stop this home's page, however it was started",
  who: OWNER_ONLY,
  input: z.object({ port: z.optional(z.int()) }),
  async run(context, { port }): Promise<{ stopped: string[]; summary: string }> {
    const { home } = context;
    const pages = runningPages(home).filter((page) => port === undefined || page.port === port);
    if (pages.length === 0) {
      const where = port === undefined ? '' : ` on port ${port}`;
      return { stopped: [], summary: `No page is running${where}.` };
    }
    await Promise.all(pages.map((page) => askToStop(home, page)));
    // The page ran the sweep, and the rooms must keep moving without it.
    summonSweeper(context);
    const stopped = pages.map(localUrl);
    return { stopped, summary: `Stopped the page at ${stopped.join(' and ')}` };
  },
});
