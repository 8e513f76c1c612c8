/** Codex and Cursor go on with a turn by submitting a hook's text in the user's place. */
export function asPrompt(text: string): string {
  return `[rooms] This comes from your room. Your user did not write it.\n\n${text}`;
}
