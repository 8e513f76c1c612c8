import { join } from 'node:path';
import test from 'ava';
import { Sandbox } from '../support/sandbox.ts';

const TEAM = `
permissions: { deny: ["Read(.env)"] }
roles:
  usual: {}
  other: { backend: codex }
  scout: { kind: scout, workdir: { type: project } }
`;

test('check and a start both say when permission rules will not hold', async (t) => {
  const box = new Sandbox(t);
  box.configure({ backends: { shell: { command: ['sh'] } } });
  box.write(join(box.repo(), '.rooms/team.yaml'), TEAM);
  await box.rooms('new', 'shop', 'Shop');

  const { stdout, stderr } = await box.run(['check', '--approve']);
  t.regex(stderr, /^warning: other runs on codex.* do not hold for it: Read\(\.env\)\.[^\n]*\n$/);
  t.regex(stdout, /usual .*deny +Read\(\.env\).*other .*rules +none: codex/s);

  const started = await box.run(['open', 'shop', 'scout', '--backend', 'shell']);
  t.regex(started.stderr, /warning: scout runs on shell/);
  t.is(started.code, 0);
});
