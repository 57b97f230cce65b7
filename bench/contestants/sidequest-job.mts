import { appendFileSync } from 'node:fs';
import { Job } from 'sidequest';
import type { Payload } from '../trials/payloads.mts';

/** Sidequest imports this file by its path, at its defaults in a thread of another process. */
export class BenchJob extends Job {
  /** Set only in the process of the trial. Elsewhere, a file carries each run back to it. */
  static handle: ((payload: Payload) => void) | undefined;

  async run(payload: Payload): Promise<void> {
    if (BenchJob.handle) BenchJob.handle(payload);
    else appendFileSync(process.env.BENCH_RUNS_FILE!, `${JSON.stringify(payload)}\n`);
  }
}
