// A branch is merged one author at a time, so that each commit on the integration branch changes
// one item's work and can be undone alone.
import { type Authored, BASE, COPY } from './authors.ts';

/** Merging `commit`, after the parts before it, brings in only what `author` wrote. */
export type Part = { author: string; commit: string };

/** Others' work comes as early as it can, since the item's own may settle conflicts with it. */
export function partsOf(commits: Authored[], own: string): Part[] {
  const rank = (author: string) => ({ [BASE]: 0, [COPY]: 1, [own]: 3 })[author] ?? 2;
  const waiting = new Map(commits.map((commit) => [commit.id, commit]));
  const isReady = ({ parents }: Authored) => !parents.some((id) => waiting.has(id));
  const parts: Part[] = [];
  while (waiting.size > 0) {
    const { author } = [...waiting.values()]
      .filter(isReady)
      .reduce((best, next) => (rank(next.author) < rank(best.author) ? next : best));
    const heads = new Set<string>();
    for (const commit of waiting.values()) {
      if (commit.author !== author || !isReady(commit)) continue;
      waiting.delete(commit.id);
      for (const parent of commit.parents) heads.delete(parent);
      heads.add(commit.id);
    }
    parts.push(...[...heads].map((commit) => ({ author, commit })));
  }
  return parts;
}
