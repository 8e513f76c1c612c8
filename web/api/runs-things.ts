// Shared with the page's script, so it imports nothing.

type CardKind = { kind: string; source?: string };

/** A yes on these lets a command run, moves the base branch, or approves a team's commands. */
export function runsThings(card: CardKind): boolean {
  return card.kind === 'prompt' || card.kind === 'land' || approvesTeam(card);
}

export function approvesTeam({ source }: CardKind): boolean {
  return source === 'team.yaml';
}
