// npm, pnpm, yarn and bun.
import { parse } from 'jsonc-parser';
import * as z from 'zod/mini';
import type { Folder, Steps } from './folder.ts';

type Manager = {
  name: string;
  /** Any of these says that the repo uses it. */
  locks: string[];
  frozen: string;
  /** With no lock file. It must not write one, which would count as the worker's change. */
  loose: string;
};

const NPM: Manager = {
  name: 'npm',
  locks: ['package-lock.json', 'npm-shrinkwrap.json'],
  frozen: 'npm ci',
  loose: 'npm install --no-package-lock',
};

const MANAGERS: Manager[] = [
  {
    name: 'pnpm',
    locks: ['pnpm-lock.yaml'],
    frozen: 'pnpm install --frozen-lockfile',
    loose: 'pnpm install --no-lockfile',
  },
  {
    name: 'yarn',
    locks: ['yarn.lock'],
    frozen: 'yarn install --frozen-lockfile',
    loose: 'yarn install --no-lockfile',
  },
  {
    name: 'bun',
    locks: ['bun.lock', 'bun.lockb'],
    frozen: 'bun install --frozen-lockfile',
    loose: 'bun install --no-save',
  },
  NPM,
];

/** Yarn 2 and later. */
const MODERN_YARN = { frozen: 'yarn install --immutable', loose: 'yarn install' };

/** What `npm init` writes, which always fails. */
const PLACEHOLDER = /no test specified/;

const manifestSchema = z.catch(
  z.object({
    packageManager: z.catch(z.string(), ''),
    scripts: z.catch(z.record(z.string(), z.unknown()), {}),
    workspaces: z.optional(z.unknown()),
  }),
  { packageManager: '', scripts: {} },
);

const manifestOf = (folder: Folder, file: string) => manifestSchema.parse(parse(folder.read(file)));

export function nodeSteps(folder: Folder): Steps | undefined {
  if (!folder.has('package.json')) return undefined;
  const { packageManager } = manifestOf(folder, 'package.json');
  const isLocked = ({ locks }: Manager) =>
    locks.some((lock) => folder.travelsWith(lock, 'package.json'));
  const manager =
    MANAGERS.find(({ name }) => packageManager.startsWith(`${name}@`)) ??
    MANAGERS.find(isLocked) ??
    MANAGERS.find(({ name, locks }) =>
      [...locks, `${name}-workspace.yaml`].some((file) => folder.has(file)),
    ) ??
    NPM;
  const isModernYarn =
    manager.name === 'yarn' && (folder.has('.yarnrc.yml') || /^yarn@(?!1\.)/.test(packageManager));
  const { frozen, loose } = isModernYarn ? MODERN_YARN : manager;
  return { bootstrap: isLocked(manager) ? frozen : loose, gate: gateOf(folder, manager.name) };
}

function hasScript(folder: Folder, file: string, name: string): boolean {
  const script = manifestOf(folder, file).scripts[name];
  return typeof script === 'string' && script.trim() !== '' && !PLACEHOLDER.test(script);
}

function gateOf(folder: Folder, manager: string): string | undefined {
  // `bun test` is bun's own runner, and not the script.
  if (hasScript(folder, 'package.json', 'test')) {
    return manager === 'bun' ? 'bun run test' : `${manager} test`;
  }
  if (hasScript(folder, 'package.json', 'check')) return `${manager} run check`;
  if (manager === 'bun') {
    return folder.files.some((file) => /[._](test|spec)\.[jt]sx?$/.test(file))
      ? 'bun test'
      : undefined;
  }
  const hasTestedPackage = folder.files.some(
    (file) => file.endsWith('/package.json') && hasScript(folder, file, 'test'),
  );
  if (!hasTestedPackage) return undefined;
  if (folder.has('pnpm-workspace.yaml')) return 'pnpm --recursive test';
  const hasWorkspaces = manifestOf(folder, 'package.json').workspaces !== undefined;
  return hasWorkspaces ? 'npm test --workspaces --if-present' : undefined;
}
