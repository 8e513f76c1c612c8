// Does on a target what src/workspace/set-aside.ts does here.
import type { Home } from '../../record/home.ts';
import { remoteTarget } from '../../sessions/remote-target.ts';
import type { RemoteWorktree } from '../../state/files/remote.ts';
import { runOnTarget } from './run.ts';

const SET_ASIDE = `
[ -e "$1/.git" ] || exit 0
cd "$1"
if [ -e "$2" ]; then
  mv "$2" "$2$4"
  git worktree repair "$2$4"
fi
for member in $(git for-each-ref --format='%(refname:lstrip=4)' "refs/heads/rooms/$3/"); do
  git branch --move "rooms/$3/$member" "rooms/$3$4/$member"
done`;

export async function setAsideOnTarget(
  home: Home,
  remote: RemoteWorktree,
  suffix: string,
): Promise<void> {
  const { clone, worktree, room } = remote;
  await runOnTarget(remoteTarget(home, remote), SET_ASIDE, [clone, worktree, room, suffix]);
}
