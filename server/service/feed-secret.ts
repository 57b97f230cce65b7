import { createHmac, hash, randomBytes, timingSafeEqual } from 'node:crypto';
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

/** Opens one site's feed alone, so that its URL can be given to that site's people. */
export function ofSite(secret: string, site: string): string {
  return createHmac('sha256', secret).update(site).digest('hex').slice(0, secret.length);
}

/** `site` is as the request names it. */
export async function matches(sql: Session, given: string, site: unknown): Promise<boolean> {
  const secret = await find(sql);
  if (secret === undefined) return false;
  const digest = (text: string): Buffer => hash('sha256', text, 'buffer');
  const accepted = typeof site === 'string' ? [secret, ofSite(secret, site)] : [secret];
  return accepted.some((each) => timingSafeEqual(digest(each), digest(given)));
}
