import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { expandHome } from '../../base/paths.ts';
import type { Context } from '../../change/context.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import { openRoomsOf } from '../../project/own-room.ts';
import { teamContextOf } from '../../project/repos.ts';
import { askForSetup, withdrawSetupCards } from '../../project/setup-card.ts';
import { isApproved, privilegedSettingsOf } from '../../team/approval.ts';
import { readTeam } from '../../team/load.ts';
import {
  isEmptySetup,
  isSameSetup,
  keepSetup,
  keptSetup,
  type RepoSetup,
} from '../../team/repo-setup.ts';
import { mainCheckout } from '../../workspace/ownership.ts';
import { findRepo, repoOf } from '../../workspace/repo.ts';
import { defineAction } from '../action.ts';
import { flag } from '../inputs.ts';

export type SetupReport = {
  repo: string;
  /** What runs, or what would run after a yes. */
  bootstrap: string | null;
  gate: string | null;
  approved: boolean;
  /** Whether the owner has said yes or no for this repo. */
  answered: boolean;
  /** What the repo's files suggest today. */
  found: RepoSetup;
  /** The team file, if it names either command. Those that it names win. */
  team?: RepoSetup & { file: string; approved: boolean };
  /** The card that asks the owner, when an agent ran this. */
  card?: string;
};

/** Empty for no such command. */
const command = z.optional(
  z.string().check(
    z.maxLength(4096),
    z.trim(),
    z.refine(
      (typed) => !/[\p{Cc}\u2028\u2029]/u.test(typed),
      'must be one line. Join steps with &&',
    ),
  ),
);

export const setUpRepo = defineAction({
  verb: 'setup',
  summary: 'Find how this repo is installed and tested, and confirm it once',
  input: z.object({
    repo: z.optional(z.string()),
    yes: flag,
    none: flag,
    bootstrap: command,
    gate: command,
  }),
  async run(context, { repo: named = '.', yes, none, ...corrections }): Promise<SetupReport> {
    const { home, actor } = context;
    const isCorrected = Object.values(corrections).some((typed) => typed !== undefined);
    if (none && (yes || isCorrected)) {
      refuse('--none declines both commands. Give it alone.', 'usage');
    }
    const repo = await repoOf(expandHome(named, home.user, context.cwd));
    const room = await roomToAskIn(context, repo);
    const report = await reportOn(context, repo, room);
    const offer = none ? {} : offerFrom(context, report, corrections);
    if (actor.kind !== 'owner') {
      if (none) refuse('Only the owner declines a set-up. Ask them.', 'forbidden');
      return askOwner(context, report, { room, offer, yes, isCorrected });
    }
    // A yes to nothing is no answer, so a repo that gains tests later is still asked about.
    if (!(none || isCorrected || (yes && !isEmptySetup(offer)))) return report;
    keepSetup(home, repo, offer);
    if (room) {
      await withdrawSetupCards(context, room, repo);
      requestSweep(context);
    }
    return reportOn(context, repo, room);
  },
});

/** The corrections, over the earlier answer or else over what was found. */
function offerFrom({ home }: Context, report: SetupReport, corrections: RepoSetup): RepoSetup {
  const kept = keptSetup(home, report.repo);
  const standing = kept && !isEmptySetup(kept) ? kept : unnamedIn(report);
  const { bootstrap = standing.bootstrap, gate = standing.gate } = corrections;
  return { bootstrap: bootstrap || undefined, gate: gate || undefined };
}

type Request = { room?: string; offer: RepoSetup; yes?: boolean; isCorrected: boolean };

/** An owner who has answered is asked again only about a correction. */
async function askOwner(
  context: Context,
  report: SetupReport,
  { room, offer, yes, isCorrected }: Request,
): Promise<SetupReport> {
  const kept = keptSetup(context.home, report.repo);
  if ((kept && !isCorrected) || isSameSetup(offer, kept ?? {})) return report;
  if (room) return { ...report, card: await askForSetup(context, room, report.repo, offer) };
  if (!yes && !isCorrected) return report;
  return refuse(
    'Only the owner confirms a set-up, and this repo has no room for a card. Run `rooms new` first, or ask them to run `rooms setup`.',
    'forbidden',
  );
}

/** What to ask the owner before work first starts in a folder's repo, if anything. */
export async function setupToConfirm(
  context: Context,
  { folder }: { folder: string },
): Promise<SetupReport | undefined> {
  const { home, actor, cwd } = context;
  const repo = await findRepo(expandHome(folder, home.user, cwd));
  if (!repo || actor.kind !== 'owner' || keptSetup(home, repo)) return undefined;
  const report = await reportOn(context, repo, await roomToAskIn(context, repo));
  return report.team || isEmptySetup(report.found) ? undefined : report;
}

/** What was found, less what the team file has settled. */
function unnamedIn({ found, team }: Pick<SetupReport, 'found' | 'team'>): RepoSetup {
  return {
    bootstrap: team?.bootstrap ? undefined : found.bootstrap,
    gate: team?.gate ? undefined : found.gate,
  };
}

async function reportOn({ home }: Context, repo: string, room?: string): Promise<SetupReport> {
  const { detectSetup } = await import('../../team/detect/detect.ts');
  const setting = teamContextOf(home, repo);
  const [found, loaded] = await Promise.all([
    detectSetup(mainCheckout(repo)),
    readTeam(room, setting),
  ]);
  const { file, commands } = loaded;
  const team =
    file && !isEmptySetup(commands)
      ? {
          file,
          bootstrap: commands.bootstrap,
          gate: commands.gate,
          approved: isApproved(privilegedSettingsOf(loaded, setting), setting),
        }
      : undefined;
  const kept = keptSetup(home, repo);
  const own = kept ?? unnamedIn({ found, team });
  const shown = { bootstrap: team?.bootstrap ?? own.bootstrap, gate: team?.gate ?? own.gate };
  const isWaiting = (!kept && !isEmptySetup(own)) || team?.approved === false;
  return {
    repo,
    bootstrap: shown.bootstrap ?? null,
    gate: shown.gate ?? null,
    approved: !isEmptySetup(shown) && !isWaiting,
    answered: kept !== undefined,
    found,
    team,
  };
}

/** The caller's own room if it has this repo, or else any that does. */
async function roomToAskIn({ home, actor }: Context, repo: string): Promise<string | undefined> {
  const { led, jobs } = await openRoomsOf(home, repo);
  const rooms = [...led, ...jobs];
  return rooms.find((room) => 'room' in actor && room === actor.room) ?? rooms[0];
}
