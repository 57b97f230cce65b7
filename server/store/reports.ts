import { splitForStatements } from './columns';
import type { Session } from './session';
import { CLAIMS, REPORTS } from './tables';

/**
 * What a claimed job has told so far. Each kind has a row of its own, because a checkpoint may be
 * locked by the handler's transaction. Reports count only while their claim exists, so a worker
 * that lost its claim can overwrite nothing.
 */
export interface Report {
  claimId: string;
  jobId: string;
  kind: 'start' | 'progress' | 'checkpoint';
  content: string;
}

export async function save(sql: Session, reports: Report[]): Promise<void> {
  for (const part of splitForStatements(reports, (report) => report.content.length + 5000)) {
    const rows = part.map(({ claimId, jobId, kind, content }) => ({
      claim_id: claimId,
      job_id: jobId,
      kind,
      content,
    }));
    await sql.table(REPORTS).insert(rows).onConflict(['claim_id', 'job_id', 'kind']).merge();
  }
}

export function ofClaim(sql: Session, claimId: string): Promise<Report[]> {
  return sql
    .table(REPORTS)
    .where({ claim_id: claimId })
    .select('claim_id as claimId', 'job_id as jobId', 'kind', 'content');
}

/** Removes the reports of some claims that are gone, and tells how many claims those were. */
export async function removeObsolete(sql: Session, limit: number): Promise<number> {
  const claimIds: string[] = await sql
    .table(REPORTS)
    .whereNotIn('claim_id', sql.table(CLAIMS).select('id'))
    .distinct()
    .limit(limit)
    .pluck('claim_id');
  if (claimIds.length > 0) await sql.table(REPORTS).whereIn('claim_id', claimIds).delete();
  return claimIds.length;
}
