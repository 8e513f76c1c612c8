import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';

function check(t: ExecutionContext, files: Record<string, string>) {
  const box = new Sandbox(t);
  for (const [path, text] of Object.entries(files)) box.write(join(box.root, path), text);
  const script = join(installRoot, 'scripts/check-imports.js');
  return spawnSync(process.execPath, [script], { cwd: box.root, encoding: 'utf8' });
}

test('imports that run one way pass', (t) => {
  const { status, stderr } = check(t, {
    'src/base/a.ts': '',
    'src/room/b.ts': "import '../base/a.ts';",
    'src/room/c.ts': "import './b.ts';\nimport '../base/a.ts';",
  });
  t.deepEqual([status, stderr], [0, '']);
});

const FAULTS = {
  'an import from a higher layer': [
    { 'src/base/a.ts': "import '../room/b.ts';", 'src/room/b.ts': '' },
    /a\.ts may not import src\/room\/b\.ts/,
  ],
  'a folder in no layer': [{ 'src/misc/a.ts': '' }, /src\/misc\/a\.ts is in no layer/],
  'a cycle between files, through import()': [
    { 'tui/a.ts': "import './b.ts';", 'tui/b.ts': "await import(\n'./a.ts');" },
    /A cycle:\n {2}tui\/a\.ts imports tui\/b\.ts\n {2}tui\/b\.ts imports tui\/a\.ts/,
  ],
  'a cycle between subfolders whose files have none': [
    {
      'tui/x/a.ts': "import type { B } from '../y/b.ts';",
      'tui/x/d.ts': '',
      'tui/y/b.ts': '',
      'tui/y/c.ts': "import '../x/d.ts';",
    },
    /A cycle:.*a\.ts imports.*c\.ts imports/s,
  ],
} as const;

for (const [title, [files, message]] of Object.entries(FAULTS)) {
  test(`${title} is refused`, (t) => {
    const { status, stderr } = check(t, files);
    t.is(status, 1);
    t.regex(stderr, message);
  });
}
