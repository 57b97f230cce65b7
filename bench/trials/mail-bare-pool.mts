import { createTransport } from 'nodemailer';
import { addressOf } from '../../test/mail/subscribers.mts';
import { perSecond } from '../statistics.mts';
import { BODY, FROM, startSink, TITLE } from './mail-site.mts';
import { shareOut } from './payloads.mts';
import type { Figures, Trial } from './trial.mts';

const CONNECTIONS = 10;
/** Those that a notification has. */
const HEADERS = { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'All' };

/** The same mails from a loop, with no Strapi and no database. The pool never has to wait. */
export async function measure({ count }: Trial): Promise<Figures> {
  const { sink, smtp } = await startSink();
  const pool = createTransport({ ...smtp, pool: true, maxConnections: CONNECTIONS });

  async function send(mails: number): Promise<number> {
    const startedAt = performance.now();
    await shareOut(Array.from({ length: mails }).keys(), 2 * CONNECTIONS, (n) =>
      pool.sendMail({
        from: FROM,
        to: addressOf(n),
        subject: `New: ${TITLE}`,
        text: `Dear Reader ${n},\n\n${BODY}`,
        headers: HEADERS,
      }),
    );
    const rate = perSecond(mails, startedAt);
    await sink.call('verify', mails);
    return rate;
  }

  await send(Math.ceil(count / 4));
  return { rate: await send(count) };
}
