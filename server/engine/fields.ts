import { z } from 'zod';

/** An object whose unknown keys are errors that name the key that was probably meant. */
export function options<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  const plain = (key: string): string => key.toLowerCase().replaceAll(/[-_]|ms$/g, '');
  const explain = (key: string): string => {
    const meant = known.find((name) => plain(name) === plain(key));
    const fix = meant ? `did you mean "${meant}"?` : `the known ones are ${known.join(', ')}`;
    return `Unknown option "${key}": ${fix}`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.slice(0, 5).map(explain).join('; ')
        : undefined,
  });
}

export const queueName = z
  .string()
  .regex(/^[\w.:-]{1,100}$/, 'Use 1 to 100 letters, digits and the signs _ . : -');

export const siteKey = z
  .string()
  .regex(
    /^[^\p{Cc}\p{Cs}\u{10000}-\u{10FFFF}]{1,100}$/u,
    'Use 1 to 100 characters, without line breaks or emoji',
  );

export const callback = <Callback>(): z.ZodType<Callback, Callback> =>
  z.custom<Callback>((value) => typeof value === 'function', 'Expected a function');

/** The longest that one timer can wait. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export const intervalMs = z.int().min(10).max(MAX_TIMER_MS);
