import * as claiming from '../../store/claiming';
import * as queue from '../../store/queue';
import type { StoredJob } from '../../store/stored-job';
import type { Registry } from '../classes/registry';
import { detach } from '../detach';
import { MAX_TIMER_MS } from '../fields';
import { URGENT } from '../jobs/new-job';
import { newId } from '../new-id';
import type { Surroundings } from '../surroundings';
import { MAX_CLAIM_BYTES } from './appetite';
import { type Taken, takeExclusively } from './exclusive-claim';
import type { Executor } from './executor';
import type { Pace } from './pace';

/** Whose jobs a worker takes, besides those made by Execute. `null` is Global. */
export type Scope = 'all' | (string | null)[];

export interface DispatcherHost {
  workerId: string;
  pace: Pace;
  scope(): Scope;
  serves(queue: string): boolean;
  mayClaim(): boolean;
  heldClaimIds(): string[];
  executorOf(queue: string): Executor;
  onSurvey(paused: Set<string>): void;
  onClaim(claimId: string, executor: Executor, jobs: StoredJob[]): void;
  /** The claim may have been committed all the same. */
  onClaimFailure(): void;
  /** Nothing that is due could be claimed, now or soon. */
  onDrained(): void;
}

const CONTENDED_MS = 25;
const AFTER_ERROR_MS = 1000;
/** In a flood one claim follows another without a new survey, for this long or until a signal. */
const SURVEY_LIFE_MS = 25;

/** Looks at the heads of the queue's lanes, and claims what this worker has room for. */
export class Dispatcher {
  /** The claim that is being taken. */
  pendingClaimId: string | undefined;
  #working: Promise<void> | undefined;
  #survey: { takenAt: number; result: Promise<queue.Survey> } | undefined;
  #isWoken = false;
  #isClosed = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly around: Surroundings,
    private readonly registry: Registry,
    private readonly host: DispatcherHost,
  ) {}

  get isIdle(): boolean {
    return this.#working === undefined;
  }

  /** Something may have changed in the queue. */
  wake(): void {
    this.#survey = undefined;
    this.refill();
  }

  /** The worker has room for more. */
  refill(): void {
    if (this.#isClosed) return;
    this.#isWoken = true;
    this.#working ??= detach(() => this.#work());
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#working;
    clearTimeout(this.#timer);
  }

  async #work(): Promise<void> {
    let next = { at: Infinity, isDrained: false };
    do {
      // A turn of the event loop: on SQLite nothing else would give the site one.
      if (!this.around.database.dialect.isServer) await new Promise(setImmediate);
      else await (this.#survey ? undefined : new Promise(process.nextTick));
      this.#isWoken = false;
      try {
        next = this.host.mayClaim() ? await this.#round() : { at: Infinity, isDrained: false };
      } catch (error) {
        this.#survey = undefined;
        this.around.troubles.report('claim jobs', error);
        next = { at: this.around.clock.now() + AFTER_ERROR_MS, isDrained: false };
        break;
      }
    } while (this.#isWoken && !this.#isClosed);

    this.#working = undefined;
    clearTimeout(this.#timer);
    const waitMs = next.at - this.around.clock.now();
    if (waitMs < MAX_TIMER_MS) this.#timer = setTimeout(() => this.wake(), Math.max(waitMs, 0));
    if (next.isDrained) this.host.onDrained();
  }

  /** Gives the time at which to look again, if nothing else gives cause. */
  async #round(): Promise<{ at: number; isDrained: boolean }> {
    const takenAt = performance.now();
    if (!this.#survey || takenAt - this.#survey.takenAt > SURVEY_LIFE_MS) {
      this.#survey = { takenAt, result: this.around.database.run(queue.survey) };
    }
    const { lanes, paused } = await this.#survey.result;
    this.host.onSurvey(paused);
    const scope = this.host.scope();
    const now = this.around.clock.now();
    const ours = lanes.filter(
      (lane) =>
        !paused.has(lane.queue) &&
        this.host.serves(lane.queue) &&
        this.registry.find(lane.taskClass) &&
        (scope === 'all' || scope.length > 0 || lane.priority === URGENT),
    );
    let at = ours.reduce(
      (first, { runAt }) => (runAt > now ? Math.min(first, runAt) : first),
      Infinity,
    );
    let isDrained = true;

    const due = ours.filter((lane) => lane.runAt <= now).sort((a, b) => b.priority - a.priority);
    for (const [name, queueLanes] of Map.groupBy(due, (lane) => lane.queue)) {
      const retryAt = await this.#fill(this.host.executorOf(name), queueLanes, scope, now);
      at = Math.min(at, retryAt ?? Infinity);
      isDrained &&= retryAt === Infinity;
    }
    if (due.length === 0) this.#survey = undefined;
    return { at, isDrained };
  }

  /** Claims for one queue. Gives a time to try again if it had room and yet got nothing. */
  async #fill(
    executor: Executor,
    lanes: queue.Lane[],
    scope: Scope,
    now: number,
  ): Promise<number | undefined> {
    executor.hasBacklog = true;
    const maxJobs = executor.wanted();
    if (maxJobs === 0) return undefined;

    for (const [priority, alike] of Map.groupBy(lanes, (lane) => lane.priority)) {
      if (this.#isClosed || !this.host.mayClaim()) return undefined;
      const { jobs, retryAt } = await this.#claim(executor, {
        id: newId(),
        workerId: this.host.workerId,
        queue: alike[0]!.queue,
        priority,
        taskClasses: alike.map((lane) => lane.taskClass),
        sites: scope === 'all' || priority === URGENT ? undefined : scope,
        now,
        maxJobs,
        maxBytes: MAX_CLAIM_BYTES,
      });
      const isFlood = jobs.length >= this.host.pace.jobsAtOnce;
      if (isFlood) await this.host.pace.giveWay();
      else this.#survey = undefined;
      if (retryAt !== undefined) return retryAt;
      // These lanes ran dry, so a fresh survey must say what comes next.
      if (jobs.length > 0 && jobs.length < maxJobs) this.#isWoken = true;
      if (jobs.length > 0) return undefined;
    }
    // What the survey saw is of another site, or another worker has it locked.
    return scope === 'all' ? this.around.clock.now() + CONTENDED_MS : Infinity;
  }

  async #claim(executor: Executor, request: claiming.ClaimRequest): Promise<Taken> {
    const { database, clock } = this.around;
    this.pendingClaimId = request.id;
    try {
      const taken: Taken = executor.settings.exclusive
        ? await database.transaction((sql) =>
            takeExclusively(sql, request, executor.settings, clock, this.host.heldClaimIds()),
          )
        : { jobs: await database.run((sql) => claiming.take(sql, request)) };
      if (taken.jobs.length > 0) this.host.onClaim(request.id, executor, taken.jobs);
      return taken;
    } catch (error) {
      this.host.onClaimFailure();
      throw error;
    } finally {
      this.pendingClaimId = undefined;
    }
  }
}
