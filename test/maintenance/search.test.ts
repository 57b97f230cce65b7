import * as fc from 'fast-check';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';
import { addGerman, ARTICLE, NOTE, PAGE, resultOf, runJob, SITE, SITES } from './site';

const site = useSite({ config: { intervalMs: 50, sites: SITES } });
const contentTypes = [ARTICLE, PAGE, NOTE];

const documents = (uid = ARTICLE) => site.strapi.documents(uid);
const publish = (data, uid = ARTICLE, more = {}) =>
  documents(uid).create({ data, status: 'published', ...more });
const index = (mode = 'update', options?) =>
  resultOf(site, 'core::indexingdocs', { contentTypes, mode }, options);
const titles = async (text, options?) =>
  (await site.tasks.search(text, options)).map(({ document }) => document.title ?? document.text);

beforeAll(() => addGerman(site));
beforeEach(async () => {
  for (const uid of contentTypes) await site.strapi.db.query(uid).deleteMany();
  await index('remove');
});

test('a title outranks a text, and a text that dwells on a word one that mentions it', async () => {
  const filler = 'and more words of no importance '.repeat(5);
  await publish({ title: 'Otters', body: filler });
  await publish({ title: 'Dwells', body: `Otters, otters and otters. ${filler}` });
  await publish({ title: 'Mentions', body: `Otters. ${filler}` });
  for (const title of ['Beavers', 'Voles', 'Stoats', 'Minks'])
    await publish({ title, body: filler });
  expect(await index()).toEqual({ indexed: 7, removed: 0 });
  expect(await titles('OTTERS')).toEqual(['Otters', 'Dwells', 'Mentions']);
  expect(await titles('otters', { start: 1, limit: 1 })).toEqual(['Dwells']);
  expect(await titles('mentions ott')).toEqual(['Mentions']);
  expect(await titles('otters beavers')).toEqual([]);
});

test('rich text, blocks and components are indexed without their markup', async () => {
  const text = (value, marks?) => ({ type: 'text', text: value, ...marks });
  const link = { type: 'link', url: 'https://hidden.example', children: [text('linked')] };
  const blocks = [
    { type: 'paragraph', children: [text('un'), text('broken ', { bold: true }), link] },
    { type: 'paragraph', children: [text('second')] },
  ];
  const sections = [{ __component: 'parts.figure', caption: 'captioned' }];
  const rich = '**marked** [shown](https://hidden.example) <span class="hidden">tagged</span>';
  await publish({ title: 'Page', text: rich, blocks, sections }, PAGE);
  await index();
  expect(await titles('marked shown tagged unbroken linked second captioned')).toEqual(['Page']);
  for (const word of ['hidden', 'span', 'paragraph', 'figure'])
    expect(await titles(word)).toEqual([]);
});

test('drafts and private fields are neither found nor given', async () => {
  const { documentId } = await publish({ title: 'Public', editorNote: 'confidential' });
  await documents().update({ documentId, data: { body: 'unreleased' } });
  await documents().create({ data: { title: 'Unreleased' } });
  await index();
  expect([...(await titles('confidential')), ...(await titles('unreleased'))]).toEqual([]);
  const [found] = await site.tasks.search('public');
  expect(found).toMatchObject({
    contentType: ARTICLE,
    documentId,
    locale: 'en',
    document: { body: null },
  });
  expect(found.document).not.toHaveProperty('editorNote');

  await documents().unpublish({ documentId });
  expect(await titles('public')).toEqual([]);
});

test('an update touches only what changed or was removed, and recreating touches all', async () => {
  const [edited, deleted] = [
    await publish({ title: 'Before' }),
    await publish({ title: 'Deleted' }),
  ];
  const { id } = await publish({ text: 'Untouched' }, NOTE);
  await index();
  await documents().update({
    documentId: edited.documentId,
    data: { title: 'After' },
    status: 'published',
  });
  await documents().delete({ documentId: deleted.documentId });
  await site.strapi.db.getConnection('notes').where({ id }).update({ text: 'Sneaked' });
  expect(await index()).toEqual({ indexed: 1, removed: 1 });
  expect([await titles('before'), await titles('after'), await titles('sneaked')]).toEqual([
    [],
    ['After'],
    [],
  ]);
  expect(await index('recreate')).toEqual({ indexed: 2, removed: 0 });
  expect([await titles('untouched'), await titles('sneaked')]).toEqual([[], ['Sneaked']]);
});

test('searches find everything while the index is recreated', async () => {
  const data = Array.from({ length: 600 }, (_, n) => ({
    documentId: `n${n}`,
    text: `note${n}x`,
    publishedAt: new Date(),
  }));
  for (const at of [0, 300])
    await site.strapi.db.query(NOTE).createMany({ data: data.slice(at, at + 300) });
  await index();
  const job = { isOver: false };
  const recreated = index('recreate').finally(() => (job.isOver = true));
  do {
    expect([await titles('note0x'), await titles('note599x')]).toEqual([['note0x'], ['note599x']]);
    await new Promise(setImmediate);
  } while (!job.isOver);
  expect(await recreated).toEqual({ indexed: 600, removed: 0 });
});

test('a search keeps to its content type, locale and site', async () => {
  const shop = await publish({ slug: 'sh%p', title: 'Shop' }, SITE);
  const { documentId } = await publish({ title: 'Tea in the shop', site: shop.documentId });
  await documents().update({
    documentId,
    locale: 'de',
    data: { title: 'Tea auf Deutsch' },
    status: 'published',
  });
  await publish({ text: 'Tea note' }, NOTE);
  await index();
  expect(await titles('tea', { contentType: NOTE })).toEqual(['Tea note']);
  expect((await titles('tea', { locale: 'de' })).sort()).toEqual(['Tea auf Deutsch', 'Tea note']);
  expect(await titles('tea', { site: 'sh%p', locale: 'en' })).toEqual(['Tea in the shop']);
  expect(await titles('tea', { site: '%' })).toEqual([]);
  await expect(titles('tea', { contentType: 'admin::user' })).rejects.toThrow(
    /contentType: .* is not one of/,
  );
  await expect(titles('tea', { language: 'de' })).rejects.toThrow(/Unknown option "language"/);
});

test.each([
  ['Crème brûlée', 'CREME brulee'],
  ['Straße', 'strasse'],
  ['To be or not', 'to be OR not'],
  ['Vitamin C', 'c'],
  ['Привет, мир', 'ПРИВЕТ'],
  ['東京都の天気予報です', '天気'],
  ['한국어 검색', '검색'],
  ['हिन्दी समाचार', 'समाचार'],
  ['Route 66', '"route" -66*'],
])('"%s" is found by "%s"', async (title, query) => {
  await publish({ title: 'Other', body: 'Nothing' });
  await publish({ title: 'Wanted', body: title });
  await index();
  expect(await titles(query)).toEqual(['Wanted']);
});

test('any text is a safe query', async () => {
  await publish({ title: 'Zzyzx' });
  await index();
  const signs = fc.constantFrom(...`"'*+-~<>()@&|!:\\%?;\0 a`, 'NEAR', 'AND', '\ud800');
  const texts = fc.oneof(fc.string({ unit: signs }), fc.string({ unit: 'binary' }));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => void expect(await titles(`q ${text}`)).toEqual([])),
  );
  expect(await titles('')).toEqual([]);
  expect(await titles('zzyzx '.repeat(1e5))).toEqual(['Zzyzx']);
});

test('each triggered job indexes its own document alone, and none is debounced away', async () => {
  await publish({ title: 'Earlier' });
  const triggers = [{ contentType: ARTICLE, events: ['publish'], debounceMs: 200 }];
  await site.tasks.schedule({
    key: 'live',
    taskClass: 'core::indexingdocs',
    params: { contentTypes },
    triggers,
  });
  await site.strapi.db.transaction(async () => {
    for (const title of ['Fresh one', 'Fresh two']) await publish({ title });
  });
  await eventually(async () => expect(await titles('fresh')).toHaveLength(2));
  expect(await titles('earlier')).toEqual([]);
  await site.tasks.unschedule('live');
});

test("a site's own code indexes and prunes documents, by locale or whole", async () => {
  const { documentId } = await publish({ title: 'Otters' });
  await documents().update({
    documentId,
    locale: 'de',
    data: { title: 'Otter' },
    status: 'published',
  });
  const draft = await documents().create({ data: { title: 'Otter draft' } });
  const { tasks } = site;

  const report = await tasks.indexDocuments(ARTICLE, [{ documentId, locale: 'de' }, draft]);
  expect(report).toEqual({ indexed: 1, failures: [] });
  expect(await titles('otter')).toEqual(['Otter']);
  expect((await tasks.indexDocuments(ARTICLE, [{ documentId }])).indexed).toBe(1);
  expect((await tasks.indexDocuments(ARTICLE, [{ documentId }], { recreate: true })).indexed).toBe(
    2,
  );

  await documents().unpublish({ documentId, locale: 'de' });
  expect(await tasks.pruneIndex(ARTICLE, { documentIds: [draft.documentId] })).toBe(0);
  expect(await tasks.pruneIndex(ARTICLE)).toBe(1);
  expect(await tasks.pruneIndex(ARTICLE, { all: true })).toBe(1);
  expect(await titles('otter')).toEqual([]);

  await expect(tasks.indexDocuments('admin::user', [])).rejects.toThrow(/^contentType: /);
  await expect(tasks.indexDocuments(ARTICLE, [documentId])).rejects.toThrow(/^documents\.0: /);
});

test('a row without a documentId is reported, and stops no other', async () => {
  await publish({ title: 'Otters' });
  const row = { title: 'By SQL', locale: 'en', published_at: new Date() };
  await site.strapi.db.getConnection('articles').insert(row);
  const { error } = await runJob(site, 'core::indexingdocs', { contentTypes });
  expect(error.message).toMatch(/^1 of 2 entries could not be indexed/);
  expect(await titles('otters')).toEqual(['Otters']);
});
