import { z } from 'zod';

/** An object that refuses any other key, and says which keys it takes. */
export function withKnownKeys<Shape extends z.ZodRawShape>(
  subject: string,
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const takes = `${subject} takes { ${Object.keys(shape).join(', ')} }.`;
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? `${unknownKeys(issue.keys)} ${takes}` : takes,
  });
}

export function unknownKeys(keys: string[]): string {
  const shown = keys.slice(0, 5).map((key) => `"${key.slice(0, 40)}"`);
  const advice = keys.some((key) => /^(time_?zone|tz|startAt|endAt)$/i.test(key))
    ? ' Put timeZone, startAt and endAt on the task, beside its schedule.'
    : '';
  return `Unknown ${keys.length === 1 ? 'key' : 'keys'} ${shown.join(', ')}.${advice}`;
}
