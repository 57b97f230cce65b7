import { setTimeout as sleep } from 'node:timers/promises';

/** Counts in the handler, so that nothing has to ask the database while the clock runs. */
export class Tally {
  #runs = new Uint32Array();
  #left = 0;
  #all = Promise.withResolvers<void>();
  #strays = 0;

  /** Resolves when each of the next `count` jobs has run. */
  expect(count: number): Promise<void> {
    this.verify();
    this.#runs = new Uint32Array(count);
    this.#left = count;
    this.#all = Promise.withResolvers();
    return this.#all.promise;
  }

  record(index: number): void {
    if (this.#runs[index] === undefined) this.#strays++;
    else if (this.#runs[index]++ === 0 && --this.#left === 0) this.#all.resolve();
  }

  verify(): void {
    const wrong = this.#runs.filter((runs) => runs !== 1).length + this.#strays;
    if (wrong > 0)
      throw new Error(`${wrong} of ${this.#runs.length} jobs did not run exactly once`);
  }
}

/** For the moments between the last handler and the commit of its outcome. */
export async function untilCommitted(unfinished: () => Promise<number>): Promise<void> {
  while ((await unfinished()) > 0) await sleep(1);
}
