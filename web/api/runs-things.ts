/** A yes on these lets a command run, moves the base branch, or approves a team's commands. */
export function runsThings({ kind, source }: { kind: string; source?: string }): boolean {
  return kind === 'prompt' || kind === 'land' || source === 'team.yaml';
}
