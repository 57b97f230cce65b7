import type { SMTPPoolOptions } from 'nodemailer';
import { SUBSCRIBER } from '../../test/mail/subscribers.mts';
import type { DatabaseSettings } from '../../test/support/databases.mts';
import { bootSite, type TestSite } from '../../test/support/site.mts';
import type { MailSink } from '../processes/mail-sink.mts';
import { type Remote, startRemote } from '../processes/remote.mts';

export const FROM = 'site@example.com';
export const TITLE = 'A walk along the coast';
export const BODY = 'Read all about it on our site. '.repeat(20);

const ARTICLE = 'api::article.article';

export async function startSink(): Promise<{ sink: Remote<MailSink>; smtp: SMTPPoolOptions }> {
  const sink = startRemote<MailSink>('mail-sink.mts');
  return { sink, smtp: { host: '127.0.0.1', port: await sink.call('listen') } };
}

interface MailSite extends TestSite {
  sink: Remote<MailSink>;
  /** Whether a publish notifies all subscribers. */
  setNotifying(enabled: boolean): Promise<void>;
  /** Gives the milliseconds that publishing a new draft took. */
  publish(): Promise<number>;
  /** The id of the job that the last publish made. */
  findSend(): Promise<string>;
}

/** A site with the default settings, and so ten connections. Its timer runs. */
export async function bootMailSite(database: DatabaseSettings): Promise<MailSite> {
  const { sink, smtp } = await startSink();
  const site = await bootSite({ database, listen: true, config: { mail: { from: FROM, smtp } } });
  const articles = site.strapi.documents(ARTICLE);
  const sends = new Set<string>();
  return {
    ...site,
    sink,
    async setNotifying(enabled) {
      await site.tasks.schedule({
        key: 'notify',
        taskClass: 'core::notify',
        params: {
          contentType: SUBSCRIBER,
          subject: 'New: {{entry.title}}',
          text: 'Dear {{recipient.name}},\n\n{{entry.body}}',
        },
        triggers: enabled ? [{ contentType: ARTICLE, events: ['publish'] }] : [],
      });
    },
    async findSend() {
      for (;;) {
        const [newest] = (await site.tasks.listJobs({ taskClass: 'core::notify' })).results;
        if (!newest || sends.has(newest.id)) continue;
        sends.add(newest.id);
        return newest.id;
      }
    },
    async publish() {
      const { documentId } = await articles.create({ data: { title: TITLE, body: BODY } });
      const startedAt = performance.now();
      await articles.publish({ documentId });
      return performance.now() - startedAt;
    },
  };
}
