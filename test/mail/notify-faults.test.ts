import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { Cluster } from '../support/instances.mts';
import { bootSite } from '../support/site.mts';
import { eventually, useSite } from '../support/use-site.mts';
import { useSmtp } from './smtp.mts';
import { addressOf, setSubscribers, SUBSCRIBER } from './subscribers.mts';

const smtp = await useSmtp();
const params = { contentType: SUBSCRIBER, subject: 'Hello', text: 'Hi' };

async function boot(more = {}) {
  const config = { intervalMs: 50, mail: smtp.settings(), ...more };
  const site = await bootSite({ config });
  onTestFinished(site.close);
  const succeeded = (id) =>
    eventually(async () => {
      const job = await site.tasks.getJob(id);
      expect(job.state).toBe('succeeded');
      return job;
    }, 45_000);
  return { ...site, config, succeeded };
}

test('after a crash in the middle of a send, nobody is skipped or queued again', async () => {
  const { strapi, tasks, database, config, succeeded } = await boot();
  // The last entry repeats an address that was queued before the crash.
  const readers = Array.from({ length: 1100 }, (_, n) => ({ email: addressOf(n) }));
  await setSubscribers(strapi, [...readers, readers[0]]);
  await tasks.pause('mail');
  const { id } = await tasks.enqueue('core::notify', params);

  const cluster = await Cluster.create({ ...config, leaseMs: 2000 }, database);
  onTestFinished(() => cluster.close());
  const doomed = await cluster.start('doomed');
  await eventually(async () => expect((await tasks.counts({ queue: 'mail' })).waiting).toBe(1000));
  await doomed.end();
  // Paging by offset would now skip someone.
  await strapi.db.query(SUBSCRIBER).deleteMany({ where: { email: addressOf(5) } });

  await tasks.resume('mail');
  await tasks.start();
  expect((await succeeded(id)).result).toMatchObject({ sent: 1100, duplicates: 1 });
  expect(smtp.recipients()).toEqual(readers.map(({ email }) => email).sort());
}, 120_000);

test('a rate on the mail queue paces a send, and a single mail goes ahead of it', async () => {
  const { strapi, tasks } = await boot({
    queues: { mail: { rate: { max: 2, perMs: 3_600_000 } } },
  });
  await setSubscribers(strapi, 10);
  await tasks.pause('mail');
  await tasks.start();
  const { id } = await tasks.enqueue('core::notify', params);
  await eventually(async () => expect((await tasks.counts({ queue: 'mail' })).waiting).toBe(10));
  await tasks.enqueue('core::email', { to: 'urgent@example.com', subject: 'Now', text: 'Hi' });
  await tasks.resume('mail');

  await eventually(async () => expect((await tasks.getJob(id)).progress.done).toBe(1));
  expect(smtp.recipients()).toEqual([addressOf(0), 'urgent@example.com']);
  await tasks.cancel(id);
  await eventually(async () => expect((await tasks.counts()).cancelled).toBe(10));
});

describe('with no standing worker', () => {
  const site = useSite({ config: { intervalMs: 50, mail: smtp.settings(), runner: 'external' } });
  const mailCounts = () => site.tasks.counts({ queue: 'mail' });
  afterEach(async () => {
    await site.tasks.stop();
    await site.strapi.db.getConnection('task_manager_queue').delete();
    await site.tasks.resume('mail');
  });

  test('Execute queues all of a send, and ends', async () => {
    await setSubscribers(site.strapi, 1200);
    const task = await site.tasks.schedule({ key: 'send', taskClass: 'core::notify', params });
    const { id } = await site.tasks.execute(task.documentId);
    expect((await site.reaches(id, 'succeeded')).result).toMatchObject({ sent: 0, waiting: 1200 });
    expect((await mailCounts()).waiting).toBe(1200);
  });

  test('a run follows a slow send to its end', async () => {
    await setSubscribers(site.strapi, 11);
    smtp.onRecipient = (address) => (address === addressOf(10) ? undefined : sleep(2200));
    const { id } = await site.tasks.enqueue('core::notify', params);
    await site.tasks.drain();
    expect((await site.tasks.getJob(id)).result).toMatchObject({ sent: 11, waiting: 0 });
  });

  test('a run does not stay for a paused mail queue', async () => {
    await setSubscribers(site.strapi, 3);
    await site.tasks.pause('mail');
    const { id } = await site.tasks.enqueue('core::notify', params);
    await site.tasks.drain();
    expect((await site.tasks.getJob(id)).result).toMatchObject({ sent: 0, waiting: 3 });
  });
});
