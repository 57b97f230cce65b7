import { beforeAll, expect, test } from 'vitest';
import { useSite } from '../support/use-site.mts';

const site = useSite();
const contentType = 'api::article.article';
const articles = () => site.strapi.documents(contentType);

beforeAll(() =>
  site.strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German' }),
);

async function twoDrafts() {
  const { documentId } = await articles().create({ data: { title: 'Hello' } });
  await articles().update({ documentId, locale: 'de', data: { title: 'Hallo' } });
  return documentId;
}

async function published(documentId) {
  const entries = await articles().findMany({
    filters: { documentId },
    locale: '*',
    status: 'published',
  });
  return entries.map(({ locale }) => locale).sort();
}

const run = async (name, params, state = 'succeeded') =>
  site.reaches((await site.tasks.enqueue(name, { contentType, ...params })).id, state);

test('a scheduled publish of the German draft publishes that alone', async () => {
  const documentId = await twoDrafts();
  const params = { contentType, documentId, locale: 'de' };
  await site.tasks.schedule({
    taskClass: 'core::publish',
    params,
    schedule: { at: new Date(Date.now() + 200) },
  });
  await site.counted('core::publish', { succeeded: 1 });
  expect(await published(documentId)).toEqual(['de']);
});

test('without a locale the default one is meant, and * means all', async () => {
  const documentId = await twoDrafts();
  await run('core::publish', { documentId, locale: '*' });
  expect(await published(documentId)).toEqual(['de', 'en']);
  expect((await run('core::unpublish', { documentId })).result).toEqual({ locales: ['en'] });
  expect(await published(documentId)).toEqual(['de']);
});

test('an invalid draft fails at once, naming the field', async () => {
  const documentId = await twoDrafts();
  await articles().update({ documentId, data: { title: null } });
  const job = await run('core::publish', { documentId }, 'failed');
  expect(job).toMatchObject({ attempts: 1, error: { message: expect.stringContaining('title') } });
});

test('a document that is gone fails, and does not pass for published', async () => {
  const job = await run('core::publish', { documentId: 'gone' }, 'failed');
  expect(job.error.message).toBe('api::article.article has no document "gone".');
});

test('a content type without Draft & Publish is refused', async () => {
  const job = site.tasks.enqueue('core::publish', {
    contentType: 'api::note.note',
    documentId: 'x',
  });
  await expect(job).rejects.toThrow(
    'params.contentType: Expected a content type with Draft & Publish',
  );
});
