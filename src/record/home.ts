import { pathToFileURL } from 'node:url';
import { type Config, readConfig } from '../base/config.ts';
import { explain, refuse } from '../base/errors.ts';
import { importUnbundled } from '../base/install.ts';
import { expandHome, type Paths, pathsFrom } from '../base/paths.ts';
import type { StorageBackend, StorageBackendFactory } from './backend.ts';
import { fileBackend } from './file-backend.ts';

/** One rooms home: where it is, how its records are stored, and its settings. */
export type Home = Paths & {
  env: NodeJS.ProcessEnv;
  storageBackend: StorageBackend;
  /** The module that the backend came from, unless it is plain files. */
  backendModule?: string;
  /** Read at each call, so a long-running process follows edits. */
  config(): Config;
};

type BackendModule = { default: StorageBackendFactory | StorageBackend };

export async function openHome(env: NodeJS.ProcessEnv): Promise<Home> {
  const paths = pathsFrom(env);
  const backendModule =
    env.CLAUDE_ROOMS_BACKEND && expandHome(env.CLAUDE_ROOMS_BACKEND, paths.user);
  const storageBackend = backendModule
    ? await loadBackend(backendModule, paths.root)
    : fileBackend(paths.root);
  return {
    ...paths,
    env,
    storageBackend,
    backendModule,
    config: () => readConfig(paths.configFile),
  };
}

/** This home's locations, made absolute for a process that starts in another folder. */
export function locationsOf(home: Home): NodeJS.ProcessEnv {
  return {
    CLAUDE_ROOMS_HOME: home.root,
    CLAUDE_ROOMS_STATE: home.state,
    CLAUDE_ROOMS_CONFIG: home.configFile,
    CLAUDE_ROOMS_BACKEND: home.backendModule,
  };
}

async function loadBackend(module: string, home: string): Promise<StorageBackend> {
  try {
    const { default: exported } = await importUnbundled<BackendModule>(pathToFileURL(module).href);
    const storageBackend = typeof exported === 'function' ? await exported({ home }) : exported;
    const methods = ['list', 'read', 'write', 'watch'] as const;
    const missing = methods.filter((name) => typeof storageBackend?.[name] !== 'function');
    if (missing.length > 0) throw new Error(`its default export has no ${missing.join(', ')}`);
    return storageBackend;
  } catch (error) {
    return refuse(`Cannot load ${module}: ${explain(error)}. Fix or unset CLAUDE_ROOMS_BACKEND.`);
  }
}
