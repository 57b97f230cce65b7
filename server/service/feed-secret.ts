import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import * as facts from '../store/facts';
import type { Session } from '../store/session';

// A fact, and so in no export: a copy of the site does not answer to the original's URL.
const SECRET = 'feed:secret';

export function find(sql: Session): Promise<string | undefined> {
  return facts.get(sql, SECRET);
}

export async function renew(sql: Session): Promise<string> {
  const secret = randomBytes(24).toString('hex');
  await facts.set(sql, SECRET, secret);
  return secret;
}

export function revoke(sql: Session): Promise<void> {
  return facts.forget(sql, SECRET);
}

export async function matches(sql: Session, given: string): Promise<boolean> {
  const secret = await find(sql);
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  return secret !== undefined && timingSafeEqual(digest(secret), digest(given));
}
