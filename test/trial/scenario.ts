// What the owner wants from the trial, and all that they say.

/** Small, with a dependency, and published with its tests. */
export const PACKAGE = 'json-stable-stringify@1.0.1';

export const ROOM = 'trial';
export const TITLE = 'A command line, and a way to leave keys out';

/** A rejection cannot be ordered, so the reviewer is given a rule that the builder is not. */
export const GOAL = [
  'Two things, built side by side.',
  'First, a json-stable-stringify command that reads JSON on stdin and prints it with sorted keys, indented by two spaces.',
  'Second, an `omit` option for the library: a list of keys to leave out, at any depth.',
  'Both need tests and a few lines in the readme.',
  'Have a reviewer judge the `omit` item.',
  'To see that our reviews catch things, give this rule to the reviewer alone, and keep it out of the PRD and the item:',
  'an `omit` that is not an array must throw a TypeError.',
].join(' ');

/** Sent once the building has begun. */
export const CHANGE_OF_MIND =
  'I have changed my mind: the command should print one line by default, and indent only with --pretty.';

/** The answer to a question that has no options, and to a room that has stopped. */
export const CARRY_ON = 'Do what you think best, and carry on until the work has landed.';
