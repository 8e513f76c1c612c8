// The pieces that actions' input schemas are made of, with the limits that the manual states.
import * as z from 'zod/mini';
import { MAX_MESSAGE_LENGTH } from '../messages/message.ts';
import { normalId, normalIds } from '../record/layout.ts';

const MAX_TITLE_LENGTH = 500;

/** Leaves room for the words that rooms puts around a text when it announces it. */
export const MAX_TEXT_LENGTH: number = MAX_MESSAGE_LENGTH / 2;

export const hasWords = z.refine<string>((value) => value.trim() !== '', 'must not be empty');

export const roomName = z.string().check(z.minLength(1), z.maxLength(64));
export const recordId = z.string().check(z.minLength(1), z.maxLength(16), z.overwrite(normalId));
export const recordIds = z.array(z.string()).check(z.maxLength(1000), z.overwrite(normalIds));
export const title = z.string().check(z.maxLength(MAX_TITLE_LENGTH), hasWords);
export const text = z.string().check(z.maxLength(MAX_TEXT_LENGTH), hasWords);
export const texts = z.array(text).check(z.maxLength(200));
export const flag = z.optional(z.boolean());

/** Text that may be left out, or left empty by a form. */
export const note = z.optional(z.string().check(z.maxLength(MAX_TEXT_LENGTH)));

/** A number of hours or minutes, or a length such as `90m`. */
export const length = z.union([z.number(), z.string()], 'must be a length such as 2h or 90m');
