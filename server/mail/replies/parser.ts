import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Readers } from './parser-thread';

const TIME_LIMIT_MS = 5000;

/**
 * Reads messages in a thread that can be ended. Anyone can write to a mailbox, and there are texts
 * on which the patterns that find quotes would take hours, and hold up the whole site.
 */
export class Parser {
  #thread: Worker | undefined;

  /** Nothing for a message that cannot be read, or not in time. */
  async read<Part extends keyof Readers>(
    part: Part,
    source: Buffer,
  ): Promise<Awaited<ReturnType<Readers[Part]>> | undefined> {
    if (!this.#thread) {
      const thread = new Worker(require.resolve('./parser-thread'), {
        resourceLimits: { maxOldGenerationSizeMb: 256 },
      });
      // A thread that cannot start is no fault of the message.
      await once(thread, 'message');
      this.#thread = thread.on('error', () => {});
    }
    this.#thread.postMessage({ part, source });
    try {
      return (
        await once(this.#thread, 'message', { signal: AbortSignal.timeout(TIME_LIMIT_MS) })
      )[0];
    } catch {
      await this[Symbol.asyncDispose]();
      return undefined;
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#thread?.terminate();
    this.#thread = undefined;
  }
}
