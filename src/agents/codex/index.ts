import type { AgentProgram } from '../common/program.ts';
import { codexExecutable, variables } from './environment.ts';

export const codex: AgentProgram = {
  name: 'codex',
  label: 'Codex',
  variables,
  instructions: { files: ['AGENTS.md', 'AGENTS.override.md'] },
  holdsManyConversations: true,
  adapter: {
    executable: codexExecutable,
    hasHooks: true,
    takesRules: false,
    interruptKey: 'Escape',
    exitLine: '/quit',
    wake: async (request) => (await import('./wake.ts')).wake(request),
    driver: async () => (await import('./driver.ts')).driver,
  },
  hooks: async () => (await import('./hooks.ts')).hooks,
  setup: async () => (await import('./setup.ts')).setup,
};
