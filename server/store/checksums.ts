import type { Session } from './session';
import { CHECKSUMS } from './tables';

// A media file is known by its `hash`: a random name, which a replacement keeps.

export async function find(sql: Session, fileHashes: string[]): Promise<Map<string, string>> {
  const rows: { file_hash: string; sha256: string }[] = await sql
    .table(CHECKSUMS)
    .whereIn('file_hash', fileHashes);
  return new Map(rows.map((row) => [row.file_hash, row.sha256]));
}

export async function save(
  sql: Session,
  checksums: Map<string, string>,
  existing: 'replace' | 'keep',
): Promise<void> {
  if (checksums.size === 0) return;
  const rows = [...checksums].map(([fileHash, sha256]) => ({ file_hash: fileHash, sha256 }));
  const conflict = sql.table(CHECKSUMS).insert(rows).onConflict('file_hash');
  await (existing === 'replace' ? conflict.merge() : conflict.ignore());
}

export async function forget(sql: Session, fileHash: string): Promise<void> {
  await sql.table(CHECKSUMS).where({ file_hash: fileHash }).delete();
}
