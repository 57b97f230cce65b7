import * as claiming from '../../store/claiming';
import type { StoredJob } from '../../store/stored-job';
import { newId } from '../new-id';
import type { Surroundings } from '../surroundings';
import type { DispatcherHost } from './dispatcher';

/** A claim travels as SQL text, and a large job takes long to store in any case. */
const MAX_PARAMS_BYTES = 20_000;

/** Stores a new job straight into a claim if this worker would take it next: one commit, not two. */
export class HandOver {
  /** The claim that is being taken. */
  pendingClaimId: string | undefined;
  #taking: Promise<void> | undefined;

  constructor(
    private readonly around: Surroundings,
    private readonly host: DispatcherHost,
  ) {}

  /** False if the job has yet to be stored. */
  async offer(job: StoredJob): Promise<boolean> {
    const { around, host } = this;
    const now = around.clock.now();
    const fits = job.runAt <= now && job.params.length <= MAX_PARAMS_BYTES;
    if (!fits || this.pendingClaimId || !around.database.dialect.claimNew) return false;
    const executor = host.executorOf(job.queue);
    if (!host.serves(job.queue) || !host.mayClaim() || !executor.couldStartAnother) return false;

    const claim = { id: newId(), workerId: host.workerId, queue: job.queue, now };
    const taken = around.database.run((sql) => claiming.takeNew(sql, claim, job));
    this.pendingClaimId = claim.id;
    this.#taking = taken
      .then(async (isTaken) => {
        // The caller has its id before the handler starts.
        await new Promise(process.nextTick);
        if (isTaken) host.onClaim(claim.id, executor, [job]);
      }, host.onClaimFailure)
      .finally(() => (this.pendingClaimId = undefined));
    return taken;
  }

  async finished(): Promise<void> {
    await this.#taking;
  }
}
