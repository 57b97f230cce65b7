import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/use-site.mts';
import { ARTICLE, daysAgo, useContent } from './content';

const { site, articles, article, titles, run, task } = useContent();
const contentType = ARTICLE;
const status = 'published';
const archive = (params, options?) => run('core::archive', { contentType, ...params }, options);

/** Runs before each delete, until the end of the test. */
function beforeDelete(listener) {
  const stop = site.strapi.documents.use(async ({ action, params }, next) => {
    if (action === 'delete') await listener(params.documentId);
    return next();
  });
  onTestFinished(stop);
  return stop;
}

describe('core::archive', () => {
  test('unpublishes what is older than N days, as its preview said', async () => {
    await article('Old', { status, age: 31 });
    await article('Old draft', { age: 31 });
    await article('New', { status, age: 29 });
    const params = { contentType, action: 'unpublish', olderThanDays: 30 };

    const preview = await site.tasks.preview('core::archive', params);
    expect(preview).toMatchObject({ total: 1, items: [{ label: 'Old (en)' }] });
    expect(await titles(status)).toEqual(['New', 'Old']);
    expect(await archive(params)).toMatchObject({
      result: { changed: 1 },
      progress: { done: 1, total: 1 },
    });
    expect(await titles(status)).toEqual(['New']);
    expect(await titles()).toHaveLength(3);
  });

  test('keeps the newest N of each locale, also among equal dates', async () => {
    const createdAt = daysAgo(5);
    for (const title of ['A', 'B', 'C']) await article(title, { createdAt });
    await article('Oldest', { age: 9 });
    await article('Allein', { age: 20, locale: 'de' });
    await archive({ action: 'delete', keepNewest: 2 });
    expect(await titles()).toEqual(['Allein', 'B', 'C']);
    expect((await archive({ action: 'delete', keepNewest: 2 })).result).toEqual({ changed: 0 });
  });

  test('sets a field on the live version too, without publishing unfinished edits', async () => {
    const documentId = await article('Live', { status, age: 9 });
    const { publishedAt } = await articles().findOne({ documentId, status });
    await articles().update({ documentId, data: { title: 'Unfinished' } });
    await article('Untouched', { status, age: 9 });
    const params = { action: 'set', field: 'archived', value: 'True', olderThanDays: 1 };
    await archive(params);

    expect(await titles('draft', { archived: true })).toEqual(['Unfinished', 'Untouched']);
    expect(await titles(status, { archived: true })).toEqual(['Live', 'Untouched']);
    expect(await articles().findOne({ documentId, status })).toMatchObject({ publishedAt });
    const modified = await articles().findMany({ publicationFilter: 'modified' });
    expect(modified.map(({ title }) => title)).toEqual(['Unfinished']);
    expect((await archive(params)).result).toEqual({ changed: 0 });
  });

  test('deletes stale drafts and leaves what is live', async () => {
    await article('Live', { status, age: 9 });
    await article('Stale', { age: 9 });
    await archive({ action: 'delete', entries: 'unpublished', olderThanDays: 1 });
    expect(await titles()).toEqual(['Live']);
  });

  test('archives on each post', async () => {
    await task({
      taskClass: 'core::archive',
      params: { contentType, action: 'unpublish', keepNewest: 2 },
      triggers: [{ contentType, events: ['publish'] }],
    });
    for (const title of ['1', '2', '3', '4']) await article(title, { status });
    await eventually(async () => expect(await titles(status)).toEqual(['3', '4']));
  });

  test('expires old junk whenever an entry is marked as junk', async () => {
    const filters = { verdict: 'junk' };
    await article('Old junk', { ...filters, age: 40 });
    await article('Old and fine', { age: 40 });
    const documentId = await article('New junk');
    await task({
      taskClass: 'core::archive',
      params: { contentType, action: 'delete', olderThanDays: 30, filters },
      schedule: { cron: '0 3 * * *' },
      triggers: [{ contentType, events: ['update'], filters }],
    });
    await articles().update({ documentId, data: filters });
    await eventually(async () => expect(await titles()).toEqual(['New junk', 'Old and fine']));
  });

  test('keeps to its site, and is refused where it could not', async () => {
    for (const of of ['shop', 'blog', '']) await article(`Of ${of}`, { of, age: 9 });
    const params = { action: 'delete', olderThanDays: 1 };
    await archive(params, { site: 'shop' });
    expect(await titles()).toEqual(['Of ', 'Of blog']);

    const onNotes = { ...params, contentType: 'api::note.note' };
    const refused = task({ taskClass: 'core::archive', params: onNotes, site: 'shop' });
    await expect(refused).rejects.toThrow('has no site relation');
  });

  test('spares an entry that an editor rescues while it runs', async () => {
    const filters = { verdict: 'junk' };
    await article('Junk', filters);
    const documentId = await article('Rescued', filters);
    beforeDelete(() => articles().update({ documentId, data: { verdict: 'fine' } }));
    await archive({ action: 'delete', olderThanDays: 0, filters });
    expect(await titles()).toEqual(['Rescued']);
  });

  test('goes on past an entry that refuses, names it, and takes it up on a retry', async () => {
    const stubborn = await article('Stubborn');
    await article('Willing');
    const stop = beforeDelete((id) => id === stubborn && Promise.reject(new Error('No')));
    const job = await archive({ action: 'delete', keepNewest: 0 }, { state: 'failed' });
    expect(job.error.message).toBe('1 of 2 failed. The first was Stubborn (en): No');
    expect(await titles()).toEqual(['Stubborn']);

    stop();
    await site.tasks.retry(job.id);
    await site.reaches(job.id, 'succeeded');
    expect(await titles()).toEqual([]);
  });

  test('stops when cancelled, and resumes from its checkpoint across pages', async () => {
    const data = Array.from({ length: 230 }, (_, n) => ({ title: `${n}`, documentId: `doc${n}` }));
    await site.strapi.db.query(contentType).createMany({
      data: data.map((row) => ({ ...row, locale: 'en', publishedAt: null, createdAt: daysAgo(2) })),
    });
    const reached = Promise.withResolvers<void>();
    const stop = beforeDelete((id) => id === 'doc2' && reached.resolve());
    // Slow enough for the cancel to arrive before the end.
    const slow = beforeDelete(() => sleep(50));
    const params = { contentType, action: 'delete', olderThanDays: 1 };
    const { id } = await site.tasks.enqueue('core::archive', params);
    await reached.promise;
    await site.tasks.cancel(id);
    const { progress } = await site.reaches(id, 'cancelled');
    expect(await titles()).toHaveLength(230 - progress.done);
    expect(progress.done).toBeLessThan(230);

    for (const end of [stop, slow]) end();
    await site.tasks.retry(id);
    expect(await site.reaches(id, 'succeeded')).toMatchObject({
      result: { changed: 230 },
      progress: { done: 230, total: 230 },
    });
    expect(await titles()).toEqual([]);
  });

  test.each([
    [{ filters: { verdikt: 'junk' } }, 'params.filters.verdikt'],
    [{ filters: { verdict: { $in: [] } } }, 'Expected a list that is not empty'],
    [{ filters: { $or: [{ publishedAt: { $null: true } }] } }, 'A draft never has a publishedAt'],
    [{ filter: { verdict: 'junk' } }, 'Unknown option "filter"'],
    [{ olderThanDays: undefined }, 'Set this, keepNewest or both'],
    [{ dateField: 'title' }, 'params.dateField: Expected a date field'],
    [{ action: 'set', field: 'views', value: 'lots' }, 'params.value: Expected a number'],
    [{ action: 'set', field: 'publishedAt', value: 1 }, 'params.field: Expected one of'],
    [{ action: 'unpublish', contentType: 'api::note.note' }, 'does not use Draft & Publish'],
    [{ contentType: 'admin::user' }, 'params.contentType'],
  ])('refuses %j', async (params, message) => {
    await expect(archive({ action: 'delete', olderThanDays: 1, ...params })).rejects.toThrow(
      message,
    );
  });

  test('needs the permissions that its action amounts to', async () => {
    const params = { contentType, action: 'set', field: 'views', value: 0, keepNewest: 1 };
    expect(await site.tasks.permissionsFor('core::archive', params)).toEqual(
      ['read', 'update', 'publish'].map((action) => ({
        action: `plugin::content-manager.explorer.${action}`,
        subject: contentType,
      })),
    );
  });
});

describe('core::expireddocs', () => {
  const params = { contentType, dateField: 'expiresAt', pastDays: 7, nextDays: 3 };
  const labels = ({ entries }) => entries.map(({ label }) => label);

  async function aroundNow() {
    for (const [title, days] of Object.entries({ Long: 8, Lately: 6, Soon: -2, Later: -4 })) {
      await article(title, { status, expiresAt: daysAgo(days) });
    }
    await article('Never', { status });
  }

  test('reports what has passed and what soon will, and mails that', async () => {
    await aroundNow();
    await site.tasks.pause('mail');
    const { result } = await run('core::expireddocs', { ...params, to: 'desk@example.com' });
    expect(result).toMatchObject({ expired: 1, expiring: 1, unpublished: 0 });
    expect(labels(result)).toEqual(['Lately (en)', 'Soon (en)']);
    expect(await titles(status)).toHaveLength(5);

    const { results } = await site.tasks.listJobs({ taskClass: 'core::email' });
    expect(results).toMatchObject([
      { params: { subject: 'Article: 1 expired, 1 about to expire' } },
    ]);
    expect(results[0].params.text).toContain('- Soon (en): expires');
  });

  test('unpublishes only what has passed, as its preview said', async () => {
    await aroundNow();
    const unpublishing = { ...params, unpublish: true };
    const preview = await site.tasks.preview('core::expireddocs', unpublishing);
    expect(preview).toMatchObject({ total: 1, items: [{ label: 'Lately (en)' }] });
    expect(await run('core::expireddocs', unpublishing)).toMatchObject({
      result: { unpublished: 1 },
      log: [{ level: 'warn', message: expect.stringMatching(/more than 7 days ago.*: 1\./) }],
    });
    expect(await titles(status)).toEqual(['Later', 'Long', 'Never', 'Soon']);
  });

  test('takes a date as passed once its day is over, and keeps to its site', async () => {
    const on = (days) => ({ status, validUntil: daysAgo(days).toISOString().slice(0, 10) });
    await article('Yesterday', { ...on(1), of: 'shop' });
    await article('Elsewhere', { ...on(1), of: 'blog' });
    const today = on(0);
    await article('Today', { ...today, of: 'shop' });
    const asked = { ...params, dateField: 'validUntil' };
    const { result } = await run('core::expireddocs', asked, { site: 'shop' });
    expect(labels(result)).toEqual(['Yesterday (en)', 'Today (en)']);
    const isPastMidnight = on(0).validUntil !== today.validUntil;
    expect(result.expired === 1 || isPastMidnight).toBe(true);
  });
});
