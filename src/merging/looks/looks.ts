// What in a diff deserves a look before it lands. These go by names and patterns, so they are hints.
import { shorten, shownName } from '../../base/text.ts';
import type { Look } from '../../room/land-report.ts';
import type { Diff, Range } from '../../workspace/diff.ts';
import { changesIn } from './changes.ts';
import { newDependencies } from './dependencies.ts';
import { gateChanges } from './gate-files.ts';
import { testsRemoved, testsSkipped } from './tests.ts';

const CI_FILE =
  /^(?:\.github\/(?:workflows|actions)\/|\.(?:circleci|buildkite|woodpecker|gitlab\/ci|(?:gitea|forgejo)\/workflows)\/|(?:\.gitlab-ci|\.travis|\.drone|\.woodpecker|\.cirrus|\.?appveyor|azure-pipelines|bitbucket-pipelines)\.ya?ml$|Jenkinsfile$)/;

type Subject = { repo: string; range: Range; diff: Diff; gate?: string };

/** Some may have no names. */
export async function looksIn({ repo, range, diff, gate }: Subject): Promise<Look[]> {
  const changes = await changesIn(repo, range, diff);
  const { files } = changes;
  const dependencies = await newDependencies(changes);
  const paths = new Set(files.flatMap(({ from, to }) => [from ?? [], to ?? []].flat()));
  const looks: Look[] = [
    { kind: 'tests_removed', names: testsRemoved(files) },
    { kind: 'tests_skipped', names: testsSkipped(files) },
    { kind: 'gate_changed', names: await gateChanges(changes, gate) },
    { kind: 'ci_changed', names: [...paths].filter((path) => CI_FILE.test(path)) },
    { kind: 'new_dependencies', names: dependencies.names },
    {
      kind: 'unread',
      names: [...dependencies.unread, ...(diff.truncated ? ['a diff this large'] : [])],
    },
  ];
  return looks.map(({ kind, names }) => ({
    kind,
    names: names.map((name) => shorten(shownName(name), 120)),
  }));
}
