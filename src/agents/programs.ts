// The agent programs that rooms knows. A new one is a folder here and a line below.
export { claude } from './claude/index.ts';
export { codex } from './codex/index.ts';
export { cursor } from './cursor/index.ts';
