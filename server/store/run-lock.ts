import * as facts from './facts';
import type { Session } from './session';
import { FACTS } from './tables';

/** A lock that runs out, so that a holder that was killed keeps no one out for long. */
export interface RunLock {
  name: facts.Fact;
  holder: string;
}

/** Takes or renews the lock. False if another holds it. */
export function hold(
  sql: Session,
  { name, holder }: RunLock,
  now: number,
  forMs: number,
): Promise<boolean> {
  return sql.atomically(async () => {
    await sql.table(FACTS).insert({ name, value: 'nobody 0' }).onConflict('name').merge(['name']);
    const [heldBy, until] = (await facts.lock(sql, name))!.split(' ');
    if (heldBy !== holder && Number(until) > now) return false;
    await facts.set(sql, name, `${holder} ${now + forMs}`);
    return true;
  });
}

export async function release(sql: Session, { name, holder }: RunLock): Promise<void> {
  await sql.table(FACTS).where({ name }).where('value', 'like', `${holder} %`).delete();
}
