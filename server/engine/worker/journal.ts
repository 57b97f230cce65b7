import { format } from 'node:util';
import { MASK } from '../classes/secrets';
import { cutLog, cutText, type Redact } from '../jobs/cut';
import type { JobNotes, LogLine, Progress } from '../jobs/notes';

/** Cutting after every line would take time in proportion to the log. */
const LINES_BETWEEN_CUTS = 500;

/** What one attempt tells about itself, with the job's secrets kept out. */
export class Journal {
  /** Something has changed since the last report. */
  isUnreported = true;
  checkpoint: unknown;
  #lines: LogLine[];
  #linesSinceCut = 0;
  #progress: Progress | undefined;
  #secrets: string[] = [];

  constructor(earlier: JobNotes) {
    this.#lines = [...(earlier.log ?? [])];
    this.#progress = earlier.progress;
    this.checkpoint = earlier.checkpoint;
  }

  get told(): Pick<JobNotes, 'log' | 'progress'> {
    return {
      log: this.#lines.length > 0 ? cutLog(this.#lines) : undefined,
      progress: this.#progress,
    };
  }

  readonly redact: Redact = (text) =>
    this.#secrets.reduce((redacted, secret) => redacted.replaceAll(secret, MASK), text);

  hide(secret: unknown): void {
    if (typeof secret === 'object' && secret !== null) {
      for (const part of Object.values(secret)) this.hide(part);
    } else if (secret && secret !== true) {
      // As it is, and as it looks in a printed object, in JSON and in a URL.
      const text = String(secret);
      const printed = format('%O', text).slice(1, -1);
      const spellings = [
        text,
        printed,
        JSON.stringify(text).slice(1, -1),
        encodeURIComponent(text.toWellFormed()),
      ];
      this.#secrets = [...new Set([...this.#secrets, ...spellings])].sort(
        (a, b) => b.length - a.length,
      );
    }
  }

  write(at: number, level: LogLine['level'], parts: unknown[]): void {
    this.#lines.push({ at, level, message: cutText(this.redact(format(...parts))) });
    this.isUnreported = true;
    if (++this.#linesSinceCut % LINES_BETWEEN_CUTS === 0) this.#lines = cutLog(this.#lines);
  }

  setProgress(done: number, total: number | undefined): void {
    const finite = (value: unknown): number | null =>
      Number.isFinite(Number(value)) ? Number(value) : null;
    this.#progress = { done: finite(done) ?? 0, total: finite(total) };
    this.isUnreported = true;
  }
}
