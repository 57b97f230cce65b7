/**
 * The database's time, read without asking it. All instances so agree on what is due, and on which
 * job came first, however their own clocks are set.
 */
export class Clock {
  #offsetMs = 0;

  now(): number {
    return Date.now() + this.#offsetMs;
  }

  /** Moves no further than the reading proves necessary, so a correct clock is left alone. */
  align(databaseTime: number, askedAt: number, answeredAt: number): void {
    const [least, most] = [databaseTime - answeredAt - 1, databaseTime - askedAt + 1];
    this.#offsetMs = Math.min(Math.max(this.#offsetMs, least), most);
  }
}
