import type { AgentProgram } from '../common/program.ts';

export const cursor: AgentProgram = {
  name: 'cursor',
  label: 'Cursor',
  variables: { markers: ['CURSOR_AGENT'] },
  holdsManyConversations: true,
  adapter: undefined,
  hooks: async () => (await import('./hooks.ts')).hooks,
  setup: async () => (await import('./setup.ts')).setup,
};
