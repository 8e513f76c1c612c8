// The packages that a change starts to depend on. A new version of an old one is not among them.
import { basename } from 'node:path';
import type { RangeChanges } from './changes.ts';
import { iniSection, parsed, type Table, tableIn } from './manifests.ts';

type Reader = (text: string, path: string) => string[] | undefined;

const MOST_MANIFESTS = 60;
const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|fixtures?|testdata)\//;

const fromTable =
  (read: (manifest: Table) => string[]): Reader =>
  (text, path) => {
    const manifest = parsed(path, text);
    return manifest && read(manifest);
  };

const READERS: [RegExp, Reader][] = [
  [/(?:^|\/)package\.json$/, fromTable(nodePackages)],
  [/(?:^|\/)pyproject\.toml$/, fromTable(pythonPackages)],
  [/(?:^|\/)Pipfile$/, fromTable((it) => [it.packages, it['dev-packages']].flatMap(entriesOf))],
  [/requirements[^/]*(?:\/[^/]+)?\.(?:txt|in)$/, (text) => requirements(text.split('\n'))],
  [/(?:^|\/)setup\.py$/, setupPyPackages],
  [/(?:^|\/)setup\.cfg$/, setupCfgPackages],
  [/(?:^|\/)Cargo\.toml$/, fromTable(crates)],
  [/(?:^|\/)go\.mod$/, goModules],
  [/^\.gitmodules$/, (text) => captured(text, /^[ \t]*url[ \t]*=[ \t]*(\S+)/gm)],
];

/** `unread` has the manifests that do not parse, or are too many to read. */
export async function newDependencies({
  files,
  read,
}: RangeChanges): Promise<{ names: string[]; unread: string[] }> {
  const manifests = files.flatMap((file) => {
    const [, reader] = READERS.find(([name]) => name.test(file.path)) ?? [];
    return reader && !NOT_OURS.test(file.path) ? { ...file, reader } : [];
  });
  const unread = manifests.slice(MOST_MANIFESTS).map(({ path }) => path);
  // One set for each side, so that a package that moves between manifests is not new.
  const [before, after] = [new Set<string>(), new Set<string>()];
  for (const { from, to, path, reader } of manifests.slice(0, MOST_MANIFESTS)) {
    const [old, current] = await Promise.all([read('before', from), read('after', to)]);
    const names = reader(current, basename(path));
    if (!names) unread.push(path);
    for (const name of names ?? []) after.add(name);
    for (const name of reader(old, basename(path)) ?? []) before.add(name);
  }
  return { names: [...after].filter((name) => !before.has(name)), unread };
}

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, found]) => found ?? []);
}

/** A package from outside its registry is named with its source, so a change of source is new. */
function entriesOf(table: unknown): string[] {
  return Object.entries(tableIn(table)).flatMap(([name, spec]) => {
    const { git, url, package: realName, path, workspace } = tableIn(spec);
    const version = typeof spec === 'string' ? spec : '';
    if (path || workspace || /^(?:workspace|file|link):/.test(version)) return [];
    const address =
      /^(?!catalog:).*[:/]/.test(version) && version.replace(/#.*|(?<=\w)@[^/:]*$/, '');
    const source = git ?? url ?? realName ?? address;
    return source ? `${name} (${source})` : name;
  });
}

function nodePackages(manifest: Table): string[] {
  const groups = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
  return groups.flatMap((group) => entriesOf(manifest[group]));
}

function pythonPackages(manifest: Table): string[] {
  const poetry = tableIn(manifest, 'tool', 'poetry');
  const lists = [
    tableIn(manifest, 'project').dependencies,
    tableIn(manifest, 'build-system').requires,
    tableIn(manifest, 'tool', 'uv')['dev-dependencies'],
    ...Object.values(tableIn(manifest, 'project', 'optional-dependencies')),
    ...Object.values(tableIn(manifest, 'dependency-groups')),
  ];
  const tables = [
    poetry.dependencies,
    poetry['dev-dependencies'],
    tableIn(manifest, 'tool', 'uv').sources,
    ...Object.values(tableIn(poetry.group)).map((group) => tableIn(group).dependencies),
  ];
  const named = tables.flatMap(entriesOf).filter((name) => name !== 'python');
  return [...requirements(lists.flat()), ...named.map((name) => name.replace(/^\S+/, pythonName))];
}

function pythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

function requirements(lines: unknown[]): string[] {
  return lines.flatMap((line) => {
    const text =
      typeof line === 'string'
        ? line
            .slice(0, 500)
            .replace(/(?:^|\s)#.*/s, '')
            .trim()
        : '';
    const address = /[a-z+]+:\/\/\S+/.exec(text)?.[0];
    const name = /^[a-z\d][\w.-]*/i.exec(text)?.[0];
    return address ?? (name ? pythonName(name) : []);
  });
}

/** Only lists that are written out, since the file is a program. */
function setupPyPackages(text: string): string[] {
  const lists = captured(text, /_requires?\s*=\s*(\{[^}]*\}|\[(?:"[^"]*"|'[^']*'|[^\]"'])*\])/g);
  const strings = lists.flatMap((list) => [...list.matchAll(/(?:"([^"]*)"|'([^']*)')(\s*:)?/g)]);
  return requirements(strings.map(([, double, single, isKey]) => !isKey && (double ?? single)));
}

function setupCfgPackages(text: string): string[] {
  const value = '[ \\t]*=(.*(?:\\r?\\n[ \\t]+.*)*)';
  const lists = [
    ...captured(
      iniSection(text, 'options'),
      new RegExp(`^(?:install|setup|tests)_requires?${value}`, 'gm'),
    ),
    ...captured(iniSection(text, 'options.extras_require'), new RegExp(`^[\\w-]+${value}`, 'gm')),
  ];
  return requirements(lists.flatMap((list) => list.split('\n')));
}

function crates(manifest: Table): string[] {
  const owners = [manifest, manifest.workspace, ...Object.values(tableIn(manifest.target))];
  const groups = ['dependencies', 'dev-dependencies', 'build-dependencies'];
  return [
    ...owners.flatMap((owner) => groups.map((group) => tableIn(owner)[group])),
    ...Object.values(tableIn(manifest.patch)),
  ].flatMap(entriesOf);
}

/** Those that it requires itself, and those that replace one. */
function goModules(text: string): string[] {
  const direct = text.replace(/^.*\/\/ indirect.*$/gm, '');
  return [
    ...captured(direct, /^[ \t]*(?:require[ \t]+)?([\w-]+\.\S+)[ \t]+v\d/gm),
    ...captured(direct, /=>[ \t]*([\w-]+\.\S+)/g),
  ];
}
