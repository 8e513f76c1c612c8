import { shorten } from '../../base/text.ts';

const MOST_CHARACTERS = 200;

/** A tool call in a few words, on one line: `Editing src/cart.ts`. */
export function doingPhrase(verb: string, subject = ''): string {
  return shorten(`${verb} ${subject}`, MOST_CHARACTERS);
}

/** For a tool with no verb of its own. An MCP tool goes by its last name. */
export function usingPhrase(tool: string, subject = ''): string {
  return doingPhrase(`Using ${tool.split('__').at(-1)}${subject && ':'}`, subject);
}
