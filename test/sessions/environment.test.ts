import test from 'ava';
import { withoutIdentity, withRoleVariables } from '../../src/sessions/environment.ts';

test("a role's own variables and a member's identity are not passed on", (t) => {
  const owners = { PATH: '/bin', TMPDIR: '/tmp' };
  const members = withRoleVariables(owners, { TMPDIR: '/fast', CLAUDE_CONFIG_DIR: '/review' });
  t.like(members, { TMPDIR: '/fast' });
  t.deepEqual(
    withoutIdentity({ ...members, ROOMS_LAUNCH: 'x', CLAUDE_PID: '7', TMUX: 'y' }),
    owners,
  );
});
