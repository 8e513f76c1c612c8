// Puts a member's prompt together from the team's layers.
import { ownValue } from '../base/own-value.ts';
import type { Role, Team } from './team.ts';

export const PLACEHOLDERS = [
  'ROSTER',
  'ROLE',
  'ROOM',
  'OWNER',
  'REPO',
  'WORKDIR',
  'WORKTREE_ROOT',
  'GITHUB_REPO',
  'DOCS_REPOS',
  'PROJECT_URL',
] as const;

export const PLACEHOLDER: RegExp = /@@(\w{1,40})@@/g;

export type PlaceholderValues = Record<(typeof PLACEHOLDERS)[number], string>;

/** One pass, so a value that looks like a placeholder stays as it is. */
export function fill(text: string, placeholderValues: PlaceholderValues): string {
  return text.replace(
    PLACEHOLDER,
    (whole, name: string) => ownValue(placeholderValues, name) ?? whole,
  );
}

/** Common, then project, then the role's own, then its skills. */
export function promptFor(
  team: Team,
  role: Role | undefined,
  placeholderValues: PlaceholderValues,
): string {
  const layers = [...team.prompts, role?.prompt, role && skillsOf(role)];
  return fill(layers.filter(Boolean).join('\n\n'), placeholderValues);
}

function skillsOf({ skills }: Role): string {
  if (skills.length === 0) return '';
  const lines = skills.map(({ name, when }) => (when ? `- ${name}: ${when}` : `- ${name}`));
  return ['Use these skills where they apply. Go on without one that is missing.', ...lines].join(
    '\n',
  );
}

export function rosterOf(team: Team): string {
  const lines = team.roles.map(({ name, title, kind, summary }) => {
    const what = [title !== name && title, kind ?? 'one worker for each item'].filter(Boolean);
    return `- ${name} (${what.join(', ')})${summary ? `: ${summary}` : ''}`;
  });
  return ['- lead: plans the work and speaks with the owner', ...lines].join('\n');
}
