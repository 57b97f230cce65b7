import { z } from 'zod';

/** Input that cannot be accepted. Its message is for the person who typed it. */
export class Refusal extends Error {}

/** Makes a zod transform of a function that throws a `Refusal` at bad input. */
export function refusalAsIssue<Input, Output>(read: (input: Input) => Output) {
  return (input: Input, context: z.core.$RefinementCtx): Output => {
    try {
      return read(input);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.addIssue({ code: 'custom', message: error.message });
      return z.NEVER;
    }
  };
}
