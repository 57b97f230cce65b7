import { expect, test } from 'vitest';
import { plugin } from '../support/site.mts';
import { useSite } from '../support/use-site.mts';

const { z } = plugin;
const site = useSite({ listen: false, config: { actAs: ' Robot@Example.com ' } });
const articles = () => site.strapi.documents('api::article.article');
const addAdmin = (email) => site.strapi.service('admin::user').create({ email, firstname: 'A' });

test('runClass calls one handler with checked parameters, and leaves no job', async () => {
  const taskClass = site.define({
    params: z.object({ limit: z.number().default(10) }),
    async run({ params, log, progress, checkpoint, site: key, job }) {
      log.warn('From %d', checkpoint.value);
      progress(1, 2);
      await checkpoint.save(4);
      if (params.limit === 0) throw new RangeError('Nothing to do');
      return { ...params, key, attempt: job.attempt };
    },
  });

  expect(await site.tasks.runClass(taskClass, {}, { site: 'shop', checkpoint: 3 })).toEqual({
    result: { limit: 10, key: 'shop', attempt: 1 },
    log: [{ level: 'warn', message: 'From 3' }],
    progress: { done: 1, total: 2 },
    checkpoint: 4,
  });
  await expect(site.tasks.runClass(taskClass, { limit: 0 })).rejects.toThrow(RangeError);
  await expect(site.tasks.runClass(taskClass, { limit: 'x' })).rejects.toThrow('params.limit');
  expect((await site.tasks.listJobs({ taskClass })).total).toBe(0);
});

test('drain runs what is due and what that makes, and reports failures', async () => {
  const failing = site.define({ backoff: () => 3_600_000, run: () => Promise.reject('No flour') });
  const flaky = site.define({
    backoff: () => 0,
    run: ({ job }) => job.attempt === 2 || Promise.reject(new Error('Not yet')),
  });
  const first = site.define({ run: () => site.tasks.enqueue(failing) });
  await site.tasks.schedule({ taskClass: first, schedule: { at: new Date() } });
  await site.tasks.enqueue(flaky);
  await site.tasks.enqueue(first, {}, { runAt: Date.now() + 3_600_000 });

  expect(await site.tasks.drain()).toEqual({
    succeeded: 2,
    failures: [{ id: expect.any(String), taskClass: failing, error: 'No flour', willRetry: true }],
  });
  expect(await site.tasks.drain()).toEqual({ succeeded: 0, failures: [] });
  await expect(site.strapi.db.transaction(() => site.tasks.drain())).rejects.toThrow('transaction');
});

test('while actAs names no one, the boot says so, and a job that changes content fails', async () => {
  const complaint = 'no admin user has the email address, username or id "Robot@Example.com"';
  expect(site.log.find(({ message }) => message.includes(complaint)).level).toContain('error');

  const run = () => articles().create({ data: { title: 'Unsigned' } });
  await site.tasks.enqueue(site.define({ maxAttempts: 1, run }));
  await site.tasks.enqueue(site.define({ run: () => articles().count({}) }));
  expect(await site.tasks.drain()).toMatchObject({
    succeeded: 1,
    failures: [{ error: expect.stringContaining(complaint) }],
  });
  expect(await articles().count({})).toBe(0);
});

test('actAs is credited with what jobs create, update and publish, and with nothing else', async () => {
  const [robot, editor] = [await addAdmin('robot@example.com'), await addAdmin('ed@example.com')];
  const byEditor = (title) =>
    articles().create({ data: { title, createdBy: editor.id, updatedBy: editor.id } });
  const [edited, published] = [await byEditor('Edited'), await byEditor('Published')];
  const taskClass = site.define({
    async run() {
      await articles().create({ data: { title: 'Created' } });
      await articles().update({ documentId: edited.documentId, data: { body: 'New' } });
    },
  });
  await site.tasks.enqueue(taskClass);
  await site.tasks.enqueue('core::publish', {
    contentType: 'api::article.article',
    documentId: published.documentId,
  });
  expect(await site.tasks.drain()).toEqual({ succeeded: 2, failures: [] });
  await articles().create({ data: { title: 'By other code' } });

  const rows = await site.strapi.db
    .query('api::article.article')
    .findMany({ populate: ['createdBy', 'updatedBy'] });
  const credits = rows.map(({ title, publishedAt, createdBy, updatedBy }) => [
    publishedAt ? `${title}, live` : title,
    [createdBy?.id, updatedBy?.id],
  ]);
  expect(Object.fromEntries(credits)).toEqual({
    Created: [robot.id, robot.id],
    Edited: [editor.id, robot.id],
    Published: [editor.id, editor.id],
    'Published, live': [editor.id, robot.id],
    'By other code': [undefined, undefined],
  });
});
