import type { Session } from '../session';
import { FILE_PARTS, FILES } from '../tables';

/** A private file. It lies in the database, the one place that every instance can reach. */
export interface StoredFile {
  id: string;
  name: string;
  /** In bytes. */
  size: number;
  /** The job with which it expires. */
  jobId: string | null;
  /** The content type whose entries it holds. */
  contentType: string | null;
  site: string | null;
  /** Whether the admin panel lets people download it. */
  isOffered: boolean;
}

/** Well under the smallest default `max_allowed_packet`, also in hex. */
export const PART_BYTES = 512 * 1024;
const PARTS_REMOVED_AT_ONCE = 8;

async function select(sql: Session, where: object): Promise<StoredFile[]> {
  const rows: StoredFile[] = await sql
    .table(FILES)
    .select('id', 'name', 'size', 'site', 'job_id as jobId')
    .select('content_type as contentType', 'is_offered as isOffered')
    .where(where)
    .orderBy('created_at');
  return rows.map((row) => ({ ...row, size: Number(row.size), isOffered: Boolean(row.isOffered) }));
}

export async function find(sql: Session, id: string): Promise<StoredFile | undefined> {
  return (await select(sql, { id }))[0];
}

export function ofJob(sql: Session, jobId: string): Promise<StoredFile[]> {
  return select(sql, { job_id: jobId });
}

export async function add(sql: Session, file: StoredFile, now: number): Promise<void> {
  const { jobId, contentType, isOffered, ...same } = file;
  await sql.table(FILES).insert({
    ...same,
    job_id: jobId,
    content_type: contentType,
    is_offered: isOffered,
    created_at: now,
  });
}

export async function update(
  sql: Session,
  id: string,
  { jobId, isOffered }: Partial<Pick<StoredFile, 'jobId' | 'isOffered'>>,
): Promise<void> {
  await sql.table(FILES).where({ id }).update({ job_id: jobId, is_offered: isOffered });
}

/** Two writers at once meet at the parts' primary key, and one of them fails. */
export async function append(sql: Session, { id, size }: StoredFile, bytes: Buffer): Promise<void> {
  for (let offset = 0; offset < bytes.length; offset += PART_BYTES) {
    const part = bytes.subarray(offset, offset + PART_BYTES);
    await sql.table(FILE_PARTS).insert({ file_id: id, start: size + offset, bytes: part });
  }
  await sql
    .table(FILES)
    .where({ id })
    .update({ size: size + bytes.length });
}

export async function partAt(sql: Session, id: string, start: number): Promise<Buffer | undefined> {
  return (await sql.table(FILE_PARTS).where({ file_id: id, start }).first('bytes'))?.bytes;
}

/** What decides how long a file stays. */
export interface Tenure extends Pick<StoredFile, 'id' | 'jobId'> {
  createdAt: number | string;
}

export function listAfter(sql: Session, afterId: string, limit: number): Promise<Tenure[]> {
  const tenures = sql.table(FILES).select('id', 'job_id as jobId', 'created_at as createdAt');
  return tenures.where('id', '>', afterId).orderBy('id').limit(limit);
}

/** Removes a few megabytes of a file, and says whether it is gone. */
export async function removeSome(sql: Session, id: string): Promise<boolean> {
  const parts = (): ReturnType<Session['table']> => sql.table(FILE_PARTS).where({ file_id: id });
  const starts = await parts().orderBy('start').limit(PARTS_REMOVED_AT_ONCE).pluck('start');
  await parts().whereIn('start', starts).delete();
  if (starts.length === PARTS_REMOVED_AT_ONCE) return false;
  await sql.table(FILES).where({ id }).delete();
  return true;
}
