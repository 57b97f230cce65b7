import { type JobContext, PermanentError } from '../index';

/** Who has yet to get a mail that others already have. */
export type Envelope = { from: string; to: string[] };

export interface Attempt {
  /** Makes the Message-ID, which is then the same in every attempt. */
  jobId: string;
  remaining: Envelope | undefined;
  signal: AbortSignal;
}

/** What nodemailer tells, also from behind a provider. Other providers tell nothing of the kind. */
interface Receipt {
  envelope?: Envelope;
  rejectedErrors?: Refusal[];
}

interface Refusal extends Error {
  code?: string;
  responseCode?: number;
  response?: string;
  recipient?: string;
}

/** With the default backoff, the last attempt comes about three hours after the first. */
export const MAIL_JOB = { queue: 'mail', maxAttempts: 12, timeoutMs: 600_000 } as const;

/** With no reply to an envelope, nodemailer itself has found that an address is none. */
const isFinal = ({ code, responseCode }: Refusal): boolean =>
  responseCode ? responseCode >= 500 : code === 'EENVELOPE';

/** One attempt at a job's mail. It throws what decides whether there is another. */
export async function deliver(
  { job, checkpoint, signal }: JobContext<unknown>,
  send: (attempt: Attempt) => Promise<unknown>,
): Promise<void> {
  const remaining = checkpoint.value as Envelope | undefined;
  let receipt: Receipt;
  try {
    receipt = Object(await send({ jobId: job.id, remaining, signal }));
  } catch (error) {
    const { rejectedErrors }: Receipt = Object(error);
    if (rejectedErrors?.length) throw failureOf(rejectedErrors);
    throw isFinal(Object(error)) ? new PermanentError((error as Error).message) : error;
  }

  const { envelope, rejectedErrors = [] } = receipt;
  if (rejectedErrors.length === 0) return;
  const to = rejectedErrors.map(({ recipient }) => recipient);
  await checkpoint.save({ from: envelope?.from, to });
  throw failureOf(rejectedErrors);
}

function failureOf(refusals: Refusal[]): Error {
  const reasons = refusals.map(
    ({ recipient, response = 'no valid address' }) => `${recipient} (${response})`,
  );
  const message = `The mail server refused ${reasons.join(', ')}`;
  return refusals.every(isFinal) ? new PermanentError(message) : new Error(message);
}
