import type { ExecutionContext } from 'ava';
import { issueToken } from '../../src/phone/tokens.ts';
import { addAllowed } from '../../src/project/allowed.ts';
import { addChoice } from '../../src/project/choices.ts';
import { issueInvitation, logKey } from '../../src/remote/invitations.ts';
import { leaveNotice, setFlag } from '../../src/sessions/conversation.ts';
import { addPrompt } from '../../src/sessions/prompts.ts';
import { recordQuota } from '../../src/sessions/quota.ts';
import { markLooked } from '../../src/snapshot/digest.ts';
import { setNotice } from '../../src/snapshot/notices.ts';
import { closedRoomsFile, markChanged } from '../../src/state/files/archive.ts';
import { bindingFile, listingFile } from '../../src/state/files/conversations.ts';
import {
  openedPullRequestFile,
  prefersPullRequestFile,
  pullRequestsFile,
  remoteBaseFile,
  scheduleFile,
  standingYesFile,
} from '../../src/state/files/github.ts';
import {
  committingFile,
  lastHookErrorFile,
  notifiedFile,
  panesCheckedFile,
  sweepWantedFile,
} from '../../src/state/files/home.ts';
import { exchangeFile, ownerReadFile } from '../../src/state/files/messages.ts';
import {
  heldBackupFile,
  heldFile,
  journalFile,
  lastSweptFile,
  recordIndexFile,
  replyFile,
  writtenFile,
} from '../../src/state/files/records.ts';
import {
  logCopiedFile,
  remoteWorktreeFile,
  silentTargetFile,
  surveyFile,
} from '../../src/state/files/remote.ts';
import { reviewFile } from '../../src/state/files/reviews.ts';
import {
  approvalsFile,
  gateBlocksFile,
  runningGateFile,
  unmergedFile,
} from '../../src/state/files/workspace.ts';
import { upgradeState } from '../../src/state/version.ts';
import { keepSetup } from '../../src/team/repo-setup.ts';
import { portBaseOf } from '../../src/workspace/ports.ts';
import { ReleasedHome } from '../promises/released-home.ts';
import { inProcess } from '../support/in-process.ts';

export async function releasedHome(t: ExecutionContext) {
  const box = new ReleasedHome(t);
  box.unpackRepos('home.json');
  box.unpackFiles('home.json');
  return inProcess(t, box);
}

export async function richHome(t: ExecutionContext) {
  const world = await releasedHome(t);
  const { home } = world;
  const at = new Date().toISOString();
  upgradeState(home);

  const [id = ''] = bindingFile
    .list(home)
    .filter((it) => bindingFile(home, it).read()?.room === 'shop');
  setFlag(home, id, 'attend', true);
  leaveNotice(home, id, '[rooms] Hello.');
  listingFile(home, id).write({ at: 0 });
  const question = { title: 'Run it?', detail: 'ls', options: [], freeText: false };
  await addPrompt(home, {
    ...question,
    room: 'shop',
    member: 't02',
    call: 'one',
    hookPid: 1,
    isAside: false,
  });
  await issueInvitation(home, { room: 'shop', member: 'visitor', role: 'guest' });
  addAllowed(home, 'Bash(npm run *)', { room: 'shop' });
  recordQuota(home, { five_hour: { usedPercent: 1, resetsAt: Date.now() + 60_000 } }, true);
  logKey(home, 'shop');
  logCopiedFile(home, 'shop').write(3);
  ownerReadFile(home, 'shop').write({ upTo: 3, also: [5] });
  exchangeFile(home, 'shop', 'lead').write({ hadMail: true });
  setNotice(home, 'mirror', 'The push failed.');
  markLooked(home, new Date());
  closedRoomsFile(home).write('closed rooms\n');
  markChanged(home, 'shop');
  issueToken(home, new Date());
  sweepWantedFile(home).write('.');
  committingFile(home).write('.');
  panesCheckedFile(home).write('');
  lastHookErrorFile(home).write(`${at} (stop): it failed\n`);
  for (const file of [heldFile, heldBackupFile]) file(home, 'shop').write({ copies: {} });
  writtenFile(home, 'shop').write('0123456789ab');
  lastSweptFile(home, 'shop').write({
    versions: {},
    startable: [],
    unusable: [],
    lastMessageId: 0,
  });
  journalFile(home, 'old').write({ writes: [], drafts: [], lastId: 0, at });
  replyFile(home, 'shop', 'request-1').write({ done: true });
  recordIndexFile(home, 'shop').write('{"madeBy":"another build","entries":[]}\n');
  await portBaseOf(home, home.root);
  keepSetup(home, '/repo', { gate: 'true' });
  addChoice(home, 'shop', 'branches', 'feature');
  unmergedFile(home, 'shop').write({ seen: '', items: [] });
  approvalsFile(home, 'repo').write({ waiting: [], landed: [] });
  reviewFile(home, 'shop', 't01').write({ comments: [], viewed: [] });
  gateBlocksFile(home, 'shop', 't02').write(1);
  const gate = { member: 'T02', command: 'true', startedAt: at, lastLine: '' };
  runningGateFile(home, 'shop', 'turn-t02').write({ ...gate, stage: 'turn' });
  pullRequestsFile(home, 'shop').write({ open: [] });
  remoteBaseFile(home, 'repo').write({
    repo: '/repo',
    base: 'main',
    remote: 'origin',
    ahead: 0,
    behind: 0,
    triedAt: 0,
    failures: 0,
  });
  scheduleFile(home, 'github.com').write({ nextAt: 0, waitMs: 0, limitedUntil: 0, following: '' });
  prefersPullRequestFile(home, 'repo').write({ repo: '/repo' });
  openedPullRequestFile(home, 'pull').write({ url: 'https://github.com/acme/app/pull/1' });
  standingYesFile(home, 'pull').write({ url: 'https://github.com/acme/app/pull/1', pushesLeft: 1 });
  surveyFile(home, 'far').write({ path: '/bin' });
  silentTargetFile(home, 'far').write('.');
  remoteWorktreeFile(home, 'manual', 't01').write({
    ...{ room: 'manual', name: 't01', target: 'far', branch: 'a', integration: 'b', agreed: 'c' },
    ...{ repo: '/repo', mirror: '/mirror', clone: '/clone', worktree: '/worktree' },
  });
  const waiting = (room: string) => ({
    notifier: 'notify.command',
    notification: { kind: 'card' as const, room, title: 'A card', body: '', urgent: false },
    tries: 1,
    at: 0,
  });
  notifiedFile(home).write({
    memory: { told: ['card shop D01 0', 'card talk D01 0'], stuckSince: { shop: 1, talk: 1 } },
    errands: [waiting('shop'), waiting('talk')],
  });
  return world;
}
