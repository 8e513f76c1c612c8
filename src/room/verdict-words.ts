// Puts a verdict into words. The page uses this too, so it imports only types.
import type { DatedVerdict } from './verdicts.ts';

/** `accepted by T03`, or `accepted by T03 at 1a2b3c4, and changed since`. */
export function describeVerdict({ verdict, by, commit, outdated }: DatedVerdict): string {
  const who = by === 'lead' || by === 'owner' ? `the ${by}` : by;
  const said = verdict === 'accept' ? `accepted by ${who}` : `changes asked by ${who}`;
  if (!outdated) return said;
  return `${said}${commit && ` at ${commit.slice(0, 7)}`}, and changed since`;
}
