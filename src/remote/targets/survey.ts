// Finds out what a target has: the programs that a session needs, and where rooms is installed.

import { runProgram } from '../../../tmux/script.ts';
import { BACKENDS } from '../../agents/registry.ts';
import type { Home } from '../../record/home.ts';
import { remoteTarget } from '../../sessions/remote-target.ts';
import { type Address, placeName, targetSetting } from '../../sessions/targets.ts';
import { type Survey, surveyFile } from '../../state/files/remote.ts';

/** Node and the agent programs are often only on a login shell's PATH. */
const SURVEY = `
login=$("\${SHELL:-sh}" -lc 'printf "\\n%s" "$PATH"' </dev/null 2>/dev/null | tail -n 1)
PATH=$PATH\${login:+:$login}
echo "path=$PATH"
echo "user=$HOME"
for program in tmux git node rooms; do echo "$program=$(command -v $program)"; done
root=$1
shift
echo "agent=$(for program; do command -v "$program" && break; done)"
case $root in '~' | '~/'*) root=$HOME\${root#?} ;; [!/]*) root=$HOME/$root ;; esac
while [ -n "$root" ] && [ ! -e "$root" ]; do root=$(dirname "$root"); done
[ -z "$root" ] || { [ -d "$root" ] && [ -w "$root" ]; } || echo "unwritable=$root"
[ -d "$0" ] && echo "seesHome=yes"
rooms remote about 2>/dev/null`;

export async function surveyTarget(
  home: Home,
  address: Pick<Address, 'target' | 'name'>,
): Promise<Survey> {
  const { env = {}, workspaces_root = '' } = targetSetting(home, address.target);
  const agents = BACKENDS.flatMap(({ adapter }) => adapter?.executable(env) ?? []);
  const { stdout } = await runProgram(remoteTarget(home, address), {
    argv: ['sh', '-c', SURVEY, home.root, workspaces_root, ...agents],
    cwd: '/',
    env,
    cleanEnv: false,
  });
  const facts = [...stdout.matchAll(/^(\w+)=(.+)$/gm)].map(([, key, value]) => [key, value]);
  const survey: Survey = Object.fromEntries(facts);
  if (facts.length > 0) surveyFile(home, placeName(home, address)).write(survey);
  return survey;
}

/** `text` follows the target's name, and neither ends in a full stop. */
export type Lack = { text: string; fix: string };

/** What a session there would lack. */
export function lacksOf(home: Home, target: string, survey: Survey): Lack[] {
  const lacks = [
    !survey.tmux && { text: 'has no tmux', fix: 'Install tmux there' },
    !survey.git && { text: 'has no git', fix: 'Install git there' },
    !survey.installRoot && {
      text: survey.rooms && survey.node ? 'has a rooms that does not run' : 'has no rooms',
      fix: 'Install Node and rooms there, and run `rooms install`',
    },
    survey.unwritable !== undefined && {
      text: `cannot make folders in ${survey.unwritable}`,
      fix: 'Give it another "workspaces_root"',
    },
    !usesBroker(home, target) &&
      !survey.seesHome && {
        text: 'cannot reach the room',
        fix: `Add a "transport" to the config, or mount ${home.root} there at the same path`,
      },
  ];
  return lacks.filter((lack) => lack !== false);
}

export function usesBroker(home: Home, target: string): boolean {
  return home.config().transport !== undefined && !targetSetting(home, target).mounted_home;
}
