import { z } from 'zod';
import type { Attribute } from './index';

export const TEXT_TYPES = ['string', 'text', 'richtext', 'email', 'uid', 'enumeration'];

const text = z
  .union([z.string(), z.number()], 'Expected text')
  .transform(String)
  .refine((value) => !value.includes('\0'), 'Holds a NUL, which databases refuse');

const number = z.union(
  [z.number(), z.string().trim().min(1).transform(Number).pipe(z.number())],
  'Expected a number',
);

const boolean = z.union(
  [z.boolean(), z.string().trim().pipe(z.stringbool())],
  'Expected true or false',
);

const instant = z.union(
  [z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 }), z.iso.date()],
  'Expected a time such as 2027-03-01T09:00:00Z',
);

const BY_TYPE: Record<string, z.ZodType | undefined> = {
  ...Object.fromEntries(TEXT_TYPES.map((type) => [type, text])),
  integer: number.pipe(z.int32('Expected a whole number')),
  biginteger: text.pipe(z.string().regex(/^-?\d{1,18}$/, 'Expected a whole number')),
  float: number,
  decimal: number,
  boolean,
  date: z.iso.date('Expected a date such as 2027-03-01'),
  datetime: instant,
  timestamp: instant,
  time: z.iso.time({ precision: 0, error: 'Expected a time such as 09:00:00' }),
};

/** Reads a value as people type it into what the field holds. None for JSON, relations and kin. */
export function valueSchema({ type, enum: choices }: Attribute): z.ZodType | undefined {
  if (!choices) return BY_TYPE[type];
  const spelling = (typed: string): string =>
    choices.includes(typed)
      ? typed
      : (choices.find((choice) => choice.toLowerCase() === typed.trim().toLowerCase()) ?? typed);
  return text.transform(spelling).pipe(z.enum(choices, `Expected one of ${choices.join(', ')}`));
}
