import * as z from 'zod/mini';
import { requestSweep } from '../../change/sweep-request.ts';
import { localUrl } from '../../phone/address.ts';
import { askToStop, runningPages } from '../../phone/running.ts';
import { defineAction } from '../action.ts';

export const stopPages = defineAction({
  verb: 'serve --stop',
  summary: "Stop this home's page, however it was started",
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
    requestSweep(context);
    const stopped = pages.map(localUrl);
    return { stopped, summary: `Stopped the page at ${stopped.join(' and ')}` };
  },
});
