import type { AgentProgram } from '../common/program.ts';
import { claudeExecutable, variables } from './environment.ts';

export const claude: AgentProgram = {
  name: 'claude',
  label: 'Claude Code',
  variables,
  instructions: {
    files: ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
    folders: ['.claude/rules'],
  },
  holdsManyConversations: false,
  sandboxAdvice: 'add "rooms *" to sandbox.excludedCommands',
  adapter: {
    executable: claudeExecutable,
    hasHooks: true,
    takesRules: true,
    interruptKey: 'Escape',
    stashKey: 'C-s',
    exitLine: '/exit',
    wake: undefined,
    driver: async () => (await import('./driver.ts')).driver,
  },
  hooks: async () => (await import('./hooks.ts')).hooks,
  setup: async () => (await import('./setup.ts')).setup,
};
