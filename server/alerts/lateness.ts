import { notesOf } from '../engine/jobs/notes';
import type { Surroundings } from '../engine/surroundings';
import * as facts from '../store/facts';
import * as overdueJobs from '../store/overdue-jobs';
import * as queue from '../store/queue';
import type { Session } from '../store/session';
import type { StoredJob } from '../store/stored-job';
import * as tasks from '../store/tasks';
import type { Alerter } from './alerter';
import type { Finding } from './report';

const LONGEST_PAUSE_MS = 30_000;
const MAX_UNCHECKED = 1000;

/** Finds the tasks whose run has not started `lateMs` after its time, and those that caught up. */
export class LatenessWatch {
  #lookedAt = -Infinity;

  constructor(
    private readonly around: Surroundings,
    private readonly alerter: Alerter,
    private readonly lateMs: number,
  ) {}

  /** Before a check, so that the first one after a downtime sees what that has held up. */
  async beforeCheck(): Promise<void> {
    if (performance.now() - this.#lookedAt < Math.min(this.lateMs / 2, LONGEST_PAUSE_MS)) return;
    this.#lookedAt = performance.now();
    await this.around.database.transaction((sql) => this.#look(sql));
  }

  async #look(sql: Session): Promise<void> {
    const now = this.around.clock.now();
    // Writing it takes a lock, so that instances look one after the other.
    await facts.set(sql, 'alerts:looked', String(now));
    const wasLate = new Set<string>(JSON.parse((await facts.get(sql, 'alerts:late')) ?? '[]'));
    const dueSince = await overdueJobs.dueSinceByTask(sql, now - this.lateMs);
    const jobIds = new Map<string, string>();
    for (const documentId of new Set(dueSince.keys()).difference(wasLate)) {
      const first = await firstInLine(sql, documentId);
      if (first && first.since < now - this.lateMs) {
        dueSince.set(documentId, first.since);
        jobIds.set(documentId, first.id);
      } else dueSince.delete(documentId);
    }
    for (const task of await tasks.lockDue(sql, now - this.lateMs, undefined, MAX_UNCHECKED)) {
      dueSince.getOrInsert(task.documentId, task.nextRunAt!);
    }
    const changed = wasLate.symmetricDifference(dueSince);
    if (changed.size === 0) return;

    await facts.set(sql, 'alerts:late', JSON.stringify([...dueSince.keys()]));
    const [late, onTime]: [Finding[], Finding[]] = [[], []];
    for (const documentId of changed) {
      const task = await tasks.find(sql, { documentId });
      if (!task) continue;
      const dueAt = dueSince.get(documentId);
      if (dueAt !== undefined) {
        const jobId = jobIds.get(documentId);
        late.push({ task, jobId, detail: `It was due at ${new Date(dueAt).toISOString()}.` });
      } else if (task.enabled) onTime.push({ task });
    }
    await this.alerter.raise(sql, 'late', late);
    await this.alerter.raise(sql, 'on-time', onTime);
  }
}

/** A job that was cut off in mid-run keeps its old time for its place, and its log tells when. */
async function firstInLine(
  sql: Session,
  taskId: string,
): Promise<{ id: string; since: number } | undefined> {
  const id = await overdueJobs.firstJobId(sql, taskId);
  const [job] = id ? await queue.find(sql, [id]) : [];
  return job && { id: job.id, since: Math.max(job.runAt, lastLoggedAt(job)) };
}

function lastLoggedAt(job: StoredJob): number {
  try {
    return notesOf(job).log?.at(-1)?.at ?? 0;
  } catch {
    // One damaged job must not silence every alert.
    return 0;
  }
}
