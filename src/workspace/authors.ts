// Whose work each commit on an item's branch is. Workers merge and rebase on the base and on each
// other, so a branch holds other people's commits, and copies of them.
import { git } from '../base/git.ts';
import { jsonHash } from '../base/hash.ts';
import { readNote } from './integration.ts';
import { branchOf, type RoomRepo } from './layout.ts';
import { branchTips, commitsOnlyIn, headRef } from './refs.ts';

/** The author of a commit that the base branch has. No item has this id. */
export const BASE = 'base';
/** The author of a copy, as a rebase makes, of a commit that the target or the base has. */
export const COPY = 'copy';

/** An item, and the commit that its record says was merged. */
export type Peer = { id: string; merged: string };

export type Arrival = { id: string; commit: string; target: string; base: string; peers: Peer[] };

/** `author` is an item's id, `BASE` or `COPY`. `copyOf` is the item that wrote a copy's original. */
export type Authored = { id: string; parents: string[]; author: string; copyOf?: string };

type Commit = {
  id: string;
  parents: string[];
  /** What a rebase keeps: who wrote it, when, and its subject. */
  label: string;
  /** In a reflog: the entry's name, and what made it. */
  entry: string;
  action: string;
};

type Made = Commit & { item: string };

/** Reflog entries for a commit that was made on the branch, and not just taken from elsewhere. */
const MADE_HERE = /^(?:commit|revert|am|cherry-pick)\b|: Merge made by/;

function isMadeHere({ action }: Commit): boolean {
  return MADE_HERE.test(action);
}

/** Also true of the last commit that a rebase made, which may be a copy of anyone's. */
export function isMadeOrRebased(commit: Commit): boolean {
  const onto = commit.action.match(/\(finish\): .* onto (\w+)$/)?.[1];
  return onto ? onto !== commit.id : isMadeHere(commit);
}

/** The commits that merging an item's `commit` would bring into `target`, parents first. */
export async function authorsOf(roomRepo: RoomRepo, arrival: Arrival): Promise<Authored[]> {
  const { repo } = roomRepo;
  const { id, commit, target, base } = arrival;
  const start = await readNote(roomRepo, 'roomsStart');
  const tips = await branchTips(repo, branchOf(roomRepo, ''));
  const [coming, known, onBase, made] = await Promise.all([
    log(repo, ['--topo-order', '--reverse', commit, `^${target}`]),
    log(repo, [target, `^${start ?? base}`]),
    base === target ? [] : log(repo, [base, `^${target}`]),
    commitsMade(roomRepo, [{ id }, ...arrival.peers], tips),
  ]);
  const changeOf = await changeIds(repo, coming, [...known, ...onBase, ...made]);
  const baseIds = new Set(onBase.map(({ id }) => id));
  const seen = new Set([...known, ...onBase].map(changeOf));
  const picks = made.filter(({ action }) => action.startsWith('cherry-pick'));
  const picked = new Set(picks.filter(({ item }) => item === id).map(changeOf));
  const written = made.filter((entry) => !picks.includes(entry));
  const writers = new Map([...picks, ...written].map((entry) => [changeOf(entry), entry.item]));
  const holders = await holdersOf(roomRepo, arrival, tips, coming);

  const authored = coming.map((entry): Authored => {
    const change = changeOf(entry);
    const isCopy = seen.has(change);
    seen.add(change);
    if (baseIds.has(entry.id)) return { ...entry, author: BASE };
    // A worker that picks a commit wants its change, even if that was reverted before.
    if (isCopy && picked.has(change)) return { ...entry, author: id };
    if (isCopy) return { ...entry, author: COPY, copyOf: writers.get(change) };
    return { ...entry, author: writers.get(change) ?? holders.get(entry.id) ?? id };
  });

  // A copy adds nothing, so one of a base commit needs its original to come too.
  const copied = new Set(coming.filter(({ id }) => !baseIds.has(id)).map(changeOf));
  const originals = onBase.filter((entry) => copied.has(changeOf(entry))).map(({ id }) => id);
  if (originals.length === 0) return authored;
  const extra = await log(repo, ['--topo-order', '--reverse', ...originals, `^${target}`]);
  const others = authored.filter(({ id }) => !extra.some((entry) => entry.id === id));
  return [...extra.map((entry) => ({ ...entry, author: BASE })), ...others];
}

/** The commits that were made on these items' branches, as far as their reflogs tell. */
export async function commitsMade(
  roomRepo: RoomRepo,
  items: { id: string }[],
  tips: Map<string, string>,
  counts = isMadeHere,
): Promise<Made[]> {
  const present = items.filter(({ id }) => tips.has(branchOf(roomRepo, id)));
  const owners = new Map(present.map(({ id }) => [headRef(branchOf(roomRepo, id)), id]));
  if (owners.size === 0) return [];
  const entries = await log(roomRepo.repo, ['--walk-reflogs', ...owners.keys()]);
  return entries.flatMap((commit) => {
    const item = owners.get(commit.entry.replace(/@\{.*/, ''));
    return item && counts(commit) ? { ...commit, item } : [];
  });
}

/** Whether a rebase left the branch ending in a copy of a base commit that the item did not write. */
export async function endsInCopyOfBase(
  repo: string,
  made: Made[],
  { tip, base }: { tip: string; base: string },
): Promise<boolean> {
  const label = made.find(({ id }) => id === tip)?.label;
  if (!label || made.some((commit) => commit.label === label && isMadeHere(commit))) return false;
  return (await log(repo, [base, `^${tip}`])).some((commit) => commit.label === label);
}

/** Where no reflog tells: a commit is the item's whose whole branch this one has built on. */
async function holdersOf(
  roomRepo: RoomRepo,
  { id, commit, target, peers }: Arrival,
  tips: Map<string, string>,
  coming: Commit[],
): Promise<Map<string, string>> {
  const ends = peers.map((peer) => [tips.get(branchOf(roomRepo, peer.id)) ?? peer.merged, peer.id]);
  const holders = new Map<string, string>();
  for (const { id: end } of coming.filter((entry) => entry.id !== commit).reverse()) {
    const [, peer] = ends.find(([tip, peer]) => tip === end && peer !== id) ?? [];
    if (!peer) continue;
    for (const held of await commitsOnlyIn(roomRepo.repo, [end], [target])) holders.set(held, peer);
  }
  return holders;
}

/** Gives a function whose result is the same for a commit and its copies. */
async function changeIds(
  repo: string,
  coming: Commit[],
  others: Commit[],
): Promise<(commit: Commit) => string> {
  const alike = new Map(coming.map(({ label }) => [label, new Set<string>()]));
  for (const { id, label, parents } of [...coming, ...others]) {
    if (parents.length === 1) alike.get(label)?.add(id);
  }
  const suspects = [...alike.values()].flatMap((ids) => (ids.size > 1 ? [...ids] : []));
  const patches = await patchHashes(repo, suspects);
  return ({ id, label }) => (patches.has(id) ? `${label} ${patches.get(id)}` : id);
}

/** Unlike `git patch-id`, this tells apart two patches that differ only in white space. */
async function patchHashes(repo: string, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  const diff = ['diff-tree', '--stdin', '--always', '--patch', '--unified=1', '--full-index'];
  const output = await git(repo, diff, { input: `${ids.join('\n')}\n` });
  return new Map(
    output.split(/^(?=[0-9a-f]{40,64}$)/m).map((text) => {
      const [id = '', ...lines] = text.replace(/^(?:@@.*|index .*(?=\n---))/gm, '').split('\n');
      return [id, jsonHash(lines.filter(Boolean))];
    }),
  );
}

async function log(repo: string, range: string[]): Promise<Commit[]> {
  const format = '--format=%H %P%n%ae %at %s%n%gD%n%gs';
  const output = await git(repo, ['log', '-z', format, '--no-show-signature', ...range, '--']);
  return output
    .split('\0')
    .filter(Boolean)
    .map((text) => {
      const [ids = '', label = '', entry = '', action = ''] = text.split('\n');
      const [id = '', ...parents] = ids.trim().split(' ');
      return { id, parents, label, entry, action };
    });
}
