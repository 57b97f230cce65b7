import type { z } from 'zod';

export interface Fault {
  path: string[];
  message: string;
}

/** Bad input. The service hands it on as Strapi's ValidationError. */
export class InputError extends Error {
  constructor(readonly faults: Fault[]) {
    super(
      faults
        .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
        .join('; '),
    );
  }

  static at(path: readonly PropertyKey[], message: string): InputError {
    return new InputError([{ path: path.map(String), message }]);
  }
}

export class UnknownTaskError extends Error {
  constructor(documentId: string) {
    super(`There is no task with the documentId "${documentId}".`);
  }
}

const MAX_FAULTS = 20;

export function parseInput<Output>(
  schema: z.ZodType<Output>,
  input: unknown,
  path: readonly PropertyKey[] = [],
): Output {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new InputError(
    parsed.error.issues.slice(0, MAX_FAULTS).map((issue) => ({
      path: [...path, ...issue.path].map(String),
      message: issue.message,
    })),
  );
}
