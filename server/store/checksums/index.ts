import type { Session } from '../session';
import { CHECKSUMS } from '../tables';

// A media file is known by its `hash`: a random name, which a replacement keeps.

export async function find(sql: Session, fileHashes: string[]): Promise<Map<string, string>> {
  const rows: { file_hash: string; sha256: string }[] = await sql
    .table(CHECKSUMS)
    .whereIn('file_hash', fileHashes);
  return new Map(rows.map((row) => [row.file_hash, row.sha256]));
}

export async function set(sql: Session, fileHash: string, sha256: string): Promise<void> {
  await sql
    .table(CHECKSUMS)
    .insert({ file_hash: fileHash, sha256 })
    .onConflict('file_hash')
    .merge();
}

/** Gives way to a checksum that an upload has stored meanwhile. */
export async function addMissing(sql: Session, checksums: Map<string, string>): Promise<void> {
  if (checksums.size === 0) return;
  const rows = [...checksums].map(([fileHash, sha256]) => ({ file_hash: fileHash, sha256 }));
  await sql.table(CHECKSUMS).insert(rows).onConflict('file_hash').ignore();
}

export async function forget(sql: Session, fileHash: string): Promise<void> {
  await sql.table(CHECKSUMS).where({ file_hash: fileHash }).delete();
}
