// The pull request that a land card would open: rooms' defaults, under the owner's edits.
import { git } from '../base/git.ts';
import { inertText } from '../base/inert-text.ts';
import { oneLine, shorten } from '../base/text.ts';
import { compareIds } from '../record/layout.ts';
import type { Card } from '../room/card.ts';
import type { Item } from '../room/item.ts';
import { resultOf } from '../room/item-sections.ts';
import { itemIn, type Room } from '../room/room.ts';
import { unverifiedIn } from '../room/unverified.ts';
import { integrationBranch } from '../workspace/layout.ts';
import { askGit } from '../workspace/refs.ts';
import { fullName, type GitHubRepo, isSameRepo, parseAddress } from './address.ts';

export type PullRequestDraft = { branch: string; title: string; body: string; draft: boolean };

/** GitHub refuses longer ones. */
export const MAX_PULL_TITLE = 256;
const MAX_SUMMARY = 30_000;

const TEMPLATE_FOLDERS = ['./', './.github/', './docs/'].flatMap((folder) =>
  ['', 'PULL_REQUEST_TEMPLATE/', 'pull_request_template/'].map((inner) => folder + inner),
);
const TEMPLATE = /^(?:\.github\/|docs\/)?pull_request_template(?:\.md|\.txt|\/[^/]+\.md)?$/i;
const SUMMARY_HEADING =
  /^#+ +(?:summary|description|overview|what|changes|proposed changes)\b.*\n/im;

export async function draftOf(room: Room, card: Card, repo: string): Promise<PullRequestDraft> {
  const edited = (key: string) => editOf(room, card, key);
  const code = room.brief.code?.branch;
  return {
    branch: edited('pr_branch') || integrationBranch({ repo, room: room.name, code }),
    title: edited('pr_title') || inertText(shorten(room.title, MAX_PULL_TITLE / 2)),
    body: edited('pr_body') || (await defaultBody(room, card, repo)),
    draft: edited('pr_draft') === 'yes',
  };
}

/** An edit outlives its card, until a pull request has been opened with it. */
function editOf(room: Room, card: Card, key: string): string {
  const cards = room.cards.filter(
    ({ id, type, doc }) =>
      type === 'land' &&
      doc.field('repo') === card.doc.field('repo') &&
      compareIds(id, card.id) < 0,
  );
  const unused = cards.slice(cards.findLastIndex(({ doc }) => doc.field('pr_url')) + 1);
  const edited = [...unused, card].findLast(({ doc }) => doc.frontMatter.fields.has(key));
  return edited?.doc.field(key) ?? '';
}

function itemsOn(room: Room, card: Card): Item[] {
  return card.doc.list('items').flatMap((id) => itemIn(room, id) ?? []);
}

async function defaultBody(room: Room, card: Card, repo: string): Promise<string> {
  const items = itemsOn(room, card);
  const done = items.map(({ id, title, doc }) =>
    [`- ${id}: ${oneLine(title)}`, oneLine(resultOf(doc).done)].filter(Boolean).join('\n  '),
  );
  const doubts = unverifiedIn(items).map(({ id, text }) => `Unverified: ${text} (${id})`);
  const text = [done.join('\n'), ...doubts].join('\n\n');
  const summary = inertText(text, 'markdown').slice(0, MAX_SUMMARY);
  const template = await templateIn(repo, card.doc.field('base_commit'));
  if (!SUMMARY_HEADING.test(template)) return `${summary}\n\n${template}`.trim();
  return template.replace(SUMMARY_HEADING, (heading) => `${heading}\n${summary}\n`).trim();
}

/** Read from the base, as GitHub does. Of a folder of several, it is for the owner to choose one. */
async function templateIn(repo: string, commit: string): Promise<string> {
  const listing = await askGit(repo, [
    'ls-tree',
    '-z',
    '--end-of-options',
    commit,
    ...TEMPLATE_FOLDERS,
  ]);
  const files = [...(listing ?? '').matchAll(/100\d+ blob \w+\t([^\0]+)/g)]
    .map(([, file = '']) => file)
    .filter((file) => TEMPLATE.test(file));
  const file =
    files.find((name) => !/template\//i.test(name)) ?? (files.length === 1 ? files[0] : undefined);
  if (!file) return '';
  return `${(await git(repo, ['cat-file', 'blob', `${commit}:${file}`])).replace(/\r/g, '')}\n`;
}

/** The issues that this work started from, as GitHub writes them in `target`: `#12`, `acme/api#3`. */
export function issuesClosedBy(room: Room, items: string[], target?: GitHubRepo): string[] {
  const records = [room.brief, ...items.flatMap((id) => itemIn(room, id) ?? [])];
  const references = records
    .flatMap(({ doc }) => parseAddress(doc.field('issue'), 'issues') ?? [])
    .filter(({ host }) => !target || host === target.host)
    .map(
      (issue) => `${target && isSameRepo(issue, target) ? '' : fullName(issue)}#${issue.number}`,
    );
  return [...new Set(references)];
}
