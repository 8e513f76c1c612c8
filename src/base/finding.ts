/** One that is `ok` and has a `fix` is a note: rooms works, and would work better with it. */
export type Finding = { subject: string; ok: boolean; text: string; fix?: string };

/** Compares the first version number in a program's output. One that gives none passes. */
export function isAtLeast(output: string, oldest: string): boolean {
  const version = /\d+(?:\.\d+)+/.exec(output)?.[0] ?? oldest;
  return version.localeCompare(oldest, 'en', { numeric: true }) >= 0;
}
