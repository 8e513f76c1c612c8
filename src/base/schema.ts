// Says in plain words why a value does not fit its zod schema.
import type * as z from 'zod/mini';
import { RoomsError } from './errors.ts';
import { listed } from './text.ts';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of keys and values',
};

const SIZE_UNITS: Record<string, string> = { string: ' characters', array: ' entries' };

/** An action's input does not fit. It keeps the issues, so a front end can name them its own way. */
export class InvalidInput extends RoomsError {
  readonly issues: z.core.$ZodIssue[];

  constructor(issues: z.core.$ZodIssue[]) {
    super(`${issues.map(describeIssue).join('; ')}.`, 'usage');
    this.issues = issues;
  }
}

/** `worker.tier must be text`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  return `${issue.path.join('.') || 'the value'} ${complaint(issue)}`;
}

function complaint(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      if ('input' in issue && issue.input === undefined) return 'is missing';
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be ${listed(issue.values.map(String), 'or', 12)}`;
    case 'too_small':
      if (issue.origin in SIZE_UNITS && issue.minimum === 1) return 'must not be empty';
      return `must be at least ${issue.minimum}${SIZE_UNITS[issue.origin] ?? ''}`;
    case 'too_big':
      return `must be at most ${issue.maximum}${SIZE_UNITS[issue.origin] ?? ''}`;
    case 'unrecognized_keys':
      return `has no key ${listed(issue.keys, 'or')}`;
    default:
      return issue.message === 'Invalid input' ? 'is not valid' : issue.message;
  }
}
