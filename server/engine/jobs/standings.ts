import * as claims from '../../store/claims';
import * as queue from '../../store/queue';
import * as records from '../../store/records';
import type { Session } from '../../store/session';
import type { JobState } from '../../store/stored-job';
import { notesOf } from './notes';

export interface Standing {
  state: JobState;
  attempts: number;
}

/** Where each of many jobs stands, without reading their parameters. */
export async function findStandings(sql: Session, ids: string[]): Promise<Map<string, Standing>> {
  const found = new Map<string, Standing>();
  const missing = (): string[] => ids.filter((id) => !found.has(id));

  // Looking the way that jobs move misses only one that moves back meanwhile, for a retry.
  for (let pass = 0; pass < 3 && missing().length > 0; pass++) {
    for (const job of await queue.findNotes(sql, missing())) {
      found.set(job.id, { state: 'waiting', attempts: notesOf(job).attempts ?? 0 });
    }
    const sought = new Set(missing());
    if (sought.size === 0) break;
    for (const job of (await claims.all(sql)).flatMap((claim) => claim.openJobs)) {
      if (!sought.has(job.id)) continue;
      found.set(job.id, { state: 'running', attempts: (notesOf(job).attempts ?? 0) + 1 });
    }
    for (const { id, state, attempts } of await records.findOutcomes(sql, missing())) {
      found.set(id, { state, attempts });
    }
  }
  return found;
}
