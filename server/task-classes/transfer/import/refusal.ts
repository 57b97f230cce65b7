import { describeError } from '../../../index';

/** Why one row is not imported. */
export class Refusal extends Error {}

interface Failure {
  code?: unknown;
  details?: { errors?: { path: unknown[]; message: string }[] };
}

/** For whoever corrects the row: with the fields' names, and without SQL. */
export function reasonFor(error: unknown): string {
  const { code, details }: Failure = Object(error);
  const faults = details?.errors?.map(({ path, message }) => {
    const field = path.join('.');
    return message.startsWith(field) ? message : `${field}: ${message}`;
  });
  const { message } = describeError(error);
  const reason = faults?.join('; ') || (code ? message.split(' - ').at(-1)! : message);
  return reason.slice(0, 1000);
}
