// Small jobs, in the repos that the home's rooms already name.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod/mini';
import { doJob, type Job } from '../../src/actions/rooms/do.ts';
import { setupToConfirm } from '../../src/actions/setup/setup.ts';
import { explain, refuse } from '../../src/base/errors.ts';
import { reposOf } from '../../src/project/repos.ts';
import { askForSetup } from '../../src/project/setup-card.ts';
import { shortHash } from '../../src/room/record.ts';
import { replyFile } from '../../src/state/files/records.ts';
import { readBody } from './body.ts';
import type { PageEnv } from './guard.ts';
import { asOwner, clientIdField, type RouteContext } from './route-context.ts';
import type { JobReply, ReposReply } from './shapes.ts';

const jobBody = z.object({ repo: z.string(), text: z.string(), ...clientIdField });
type JobBody = z.output<typeof jobBody>;

export function jobRoutes(shared: RouteContext): Hono<PageEnv> {
  const { home, live } = shared;
  const underWay = new Map<string, Promise<JobReply>>();

  /** A repeat gets the first reply. If the server died before it gave one, `doJob` carries on. */
  function startOnce(body: JobBody, clientId: string): JobReply | Promise<JobReply> {
    const fileIn = (room: string) => replyFile(home, room, `${shortHash(clientId)}-job`);
    const earlier = live.current.rooms.map(({ room }) => fileIn(room.name).read()).find(Boolean);
    if (earlier) return earlier.result as JobReply;
    const reply =
      underWay.get(clientId) ??
      startJob(shared, body)
        .then((result) => {
          fileIn(result.room).write({ result });
          return result;
        })
        .finally(() => underWay.delete(clientId));
    underWay.set(clientId, reply);
    return reply;
  }

  return new Hono<PageEnv>()
    .get('/repos', (c) => c.json({ repos: knownRepos(shared) } satisfies ReposReply))
    .post('/jobs', async (c) => {
      // Any program on this machine has limited access, and a job runs an agent.
      if (c.var.access !== 'full') {
        refuse('Only a paired device starts a job. Pair this one first.', 'forbidden');
      }
      const body = await readBody(c, jobBody);
      const { client_id } = body;
      return c.json(await (client_id ? startOnce(body, client_id) : startJob(shared, body)), 202);
    });
}

/** A repo goes by its folder's name, unless another has the same. */
function knownRepos({ home, live }: RouteContext): ReposReply['repos'] {
  const named = new Set(live.current.rooms.flatMap(({ room }) => reposOf(home, room)));
  const paths = [...named].filter((path) => existsSync(path)).sort();
  return paths.map((path) => {
    const namesakes = paths.filter((other) => basename(other) === basename(path));
    return { path, name: namesakes.length > 1 ? path : basename(path) };
  });
}

async function startJob(shared: RouteContext, body: JobBody): Promise<JobReply> {
  const { repo, text, client_id } = body;
  if (!knownRepos(shared).some(({ path }) => path === repo)) {
    refuse('No room works in that repo. Choose one of those listed.', 'not_found');
  }
  const context = asOwner(shared);
  const setup = await setupToConfirm(context, { folder: repo });
  const job = await doJob(asOwner(shared, 'job', client_id), { repo, text, apart: true });
  // The job has started by now, so a failure here must not read as a refusal.
  const question = setup
    ? await askForSetup(context, job.room, setup.repo, setup.found).then(
        (card) => ` ${card} in the inbox asks how to check it.`,
        (error) => ` Nothing checks it, because its set-up card failed. ${explain(error)}`,
      )
    : '';
  await shared.live.refresh(job.room);
  return { room: job.room, id: job.id, effect: describeStart(job) + question };
}

function describeStart({ queued, heldBy, stoppedAt }: Job): string {
  if (stoppedAt) return `Its worker is stopped at ${stoppedAt}.`;
  if (queued) return heldBy ? `Queued: ${heldBy}.` : 'Queued until a slot is free.';
  return 'Started.';
}
