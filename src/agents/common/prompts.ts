// Text that rooms submits in the user's place.

/** It holds no message, since it arrives as the user's. The prompt's hook adds them as context. */
export const WAKE_PROMPT = '[rooms] There are new messages in your room.';

/** For a program that continues a turn by submitting a hook's text as a prompt. */
export function asPrompt(text: string): string {
  return `[rooms] This comes from your room. Your user did not write it.\n\n${text}`;
}
