// What a start is asked for is applied or refused, never ignored.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { withItems } from '../support/shell-agents.ts';
import { until } from '../support/until.ts';

test.serial("a team's wrapper goes before the program, and its args after", async (t) => {
  const { box, repo, rooms } = await withItems(t, 1);
  box.write(join(repo, 'wrap'), '#!/bin/sh\necho "$@" >wrapped\nexec sleep 600\n', 0o755);
  box.write(join(repo, '.rooms/team.yaml'), 'sessions: {idle: {wrapper: ./wrap, args: [--more]}}');
  await rooms('check export --approve');
  await rooms('spawn export T01 --backend idle');
  const file = `${repo}-export-t01/wrapped`;
  const line = await until('the wrapper', () => existsSync(file) && readFileSync(file, 'utf8'));
  t.regex(line, /sleep 600 --more\n$/);
});

test.serial('a running lead is not said to have settings that it lacks', async (t) => {
  const { rooms } = await withItems(t, 0);
  await rooms('spawn export --lead --backend idle');
  t.regex(await rooms('spawn export --lead --backend idle'), /already running/);
  await t.throwsAsync(rooms('spawn export --lead --model opus'), { message: /other settings/ });
});

test.serial("a room made anew has none of the deleted one's members", async (t) => {
  const { box, rooms } = await withItems(t, 0);
  await rooms('spawn export --lead --backend idle');
  await rooms('down');
  rmSync(join(box.home, 'export'), { recursive: true });
  await rooms('new export Again');
  t.regex(await rooms('ls'), /^No sessions/);
});
