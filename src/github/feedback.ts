// Puts a failed check, a review or a conflict into words for the agent that is to fix it.
import { oneLine, printable, shorten } from '../base/text.ts';
import { fullName } from './address.ts';
import type { Comment, LineComment } from './comments.ts';
import { type GitHub, rest } from './gh.ts';
import { quote } from './issue.ts';
import type { Check, Observed } from './observe.ts';

export type Feedback = {
  /** Names it in the room's log, so that it is passed on once. */
  key: string;
  /** A few words: `the check "lint" failed`. */
  headline: string;
  text: string;
};

const LOG_LINES = 40;
const LOG_LINE_LENGTH = 300;
const HUNK_LINES = 4;
const MAX_COMMENT_LENGTH = 60_000;

export function checkKey({ id, head }: Observed, { name }: Check): string {
  return `github ${id} ${head} check ${name}`;
}

export function conflictKey({ id, head }: Observed): string {
  return `github ${id} ${head} conflict`;
}

export function commentKey({ id }: Pick<Comment, 'id'>): string {
  return `github ${id}`;
}

export async function checkFeedback(
  github: GitHub,
  pull: Observed,
  check: Check,
  withLog: boolean,
): Promise<Feedback> {
  const path = `repos/${fullName(pull)}/actions/jobs/${check.job}/logs`;
  const log = withLog && check.job ? await rest(github, path) : undefined;
  const headline = `the check "${shorten(check.name, 80)}" failed`;
  const parts = [
    `On pull request #${pull.number}, ${headline}. ${oneLine(check.url)}`.trim(),
    check.summary && quote(shorten(check.summary, 500)),
    log?.trim() && `Its log ended:\n${quote(endOfLog(log))}`,
  ];
  return { key: checkKey(pull, check), headline, text: parts.filter(Boolean).join('\n\n') };
}

/** The lines up to the last error, since the runner's clean-up follows that. */
function endOfLog(log: string): string {
  const lines = log.trimEnd().split('\n');
  const end = lines.findLastIndex((line) => line.includes('##[error]')) + 1 || lines.length;
  return lines
    .slice(Math.max(0, end - LOG_LINES), end)
    .map((line) => printable(line.replace(/^\ufeff?\d{4}-\S+Z /, '')).slice(0, LOG_LINE_LENGTH))
    .join('\n');
}

/** @param base The remote-tracking branch, which has just been fetched. */
export function conflictFeedback(pull: Observed, base: string): Feedback {
  const fix = `In a worktree that has the pull request's work, run \`git merge ${base}\` and resolve it.`;
  const headline = `it conflicts with ${pull.base}`;
  const text = `Pull request #${pull.number} conflicts with ${pull.base}. ${fix}`;
  return { key: conflictKey(pull), headline, text };
}

export function commentFeedback(pull: Observed, comment: Comment): Feedback {
  const { author, verdict, url } = comment;
  const headline = `${author} ${verdict === 'CHANGES_REQUESTED' ? 'asked for changes' : 'commented'}`;
  const text = `On pull request #${pull.number}, ${headline}. ${url}\n\n${commentText(comment)}`;
  return { key: commentKey(comment), headline, text };
}

export function commentText({ body, lines }: Comment): string {
  const text = [body.trim() && quote(body), ...lines.map(lineText)].filter(Boolean).join('\n\n');
  if (text.length <= MAX_COMMENT_LENGTH) return text;
  return `${text.slice(0, MAX_COMMENT_LENGTH)}\n\n(The rest is on GitHub.)`;
}

/** A comment's hunk ends at the line that it is about. */
function lineText({ path, line, startLine, originalLine, diffHunk, body }: LineComment): string {
  const last = line ?? originalLine;
  const place = last ? `:${line && startLine ? `${startLine}-` : ''}${last}` : '';
  const code = last ? diffHunk.split('\n').slice(1).slice(-HUNK_LINES) : [];
  const shown = code.map((text) => `    ${printable(text).slice(0, LOG_LINE_LENGTH)}`);
  return [`${oneLine(path)}${place}`, ...shown, quote(body)].join('\n');
}
