import { inspect } from 'node:util';

export interface ErrorText {
  message: string;
  stack: string | null;
}

const MAX_CAUSES = 5;

/** Readable text for anything thrown. An error's other properties, often a request, stay out. */
export function describeError(thrown: unknown): ErrorText {
  try {
    if (typeof thrown === 'string' && thrown) return { message: thrown, stack: null };
    const { message } = Object(thrown);
    if (!(thrown instanceof Error)) {
      return {
        message: typeof message === 'string' && message ? message : inspect(thrown),
        stack: null,
      };
    }
    const stacks: string[] = [];
    for (let error: unknown = thrown; error !== undefined && stacks.length <= MAX_CAUSES;) {
      stacks.push(error instanceof Error ? String(error.stack ?? error) : inspect(error));
      error = error instanceof Error ? error.cause : undefined;
    }
    const parts = thrown instanceof AggregateError ? thrown.errors.join('; ') : '';
    return { message: String(message || parts || thrown.name), stack: stacks.join('\nCaused by ') };
  } catch {
    return { message: 'The handler threw a value that cannot be read.', stack: null };
  }
}
