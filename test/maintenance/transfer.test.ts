import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { toCsv, unguard } from '../../server/task-classes/transfer/csv-cells.ts';
import { Cluster } from '../support/instances.mts';
import { eventually, useSite } from '../support/use-site.mts';
import {
  addGerman,
  ARTICLE,
  emptyLibrary,
  ended,
  fileText,
  NOTE,
  PAGE,
  RECORD,
  resultOf,
  runJob,
  SITE,
  SITES,
  upload,
} from './site';

const site = useSite({ config: { intervalMs: 50, sites: SITES, timeZone: 'Europe/Berlin' } });

const documents = (uid = RECORD) => site.strapi.documents(uid);
const records = (query = {}) => documents().findMany({ sort: 'id', ...query });
const column = async (name, query?) => (await records(query)).map((record) => record[name]);
const clear = (uid) => site.strapi.db.query(uid).deleteMany();
const readCsv = async (id, delimiter = ',') =>
  parse(await fileText(site, id), {
    bom: true,
    columns: true,
    delimiter,
    relax_column_count: true,
  });

async function withFile(content, params = {}, siteKey = null) {
  const { id } = await site.tasks.createFile({ name: 'rows.csv', site: siteKey }, content);
  return { file: id, contentType: RECORD, ...params };
}
const importJob = async (content, params?) =>
  runJob(site, 'core::import', await withFile(content, params));
const imported = async (content, params?) =>
  resultOf(site, 'core::import', await withFile(content, params));
const exported = async (params, options?) =>
  fileText(site, (await resultOf(site, 'core::export', params, options)).file);

beforeAll(() => addGerman(site));
beforeEach(async () => {
  for (const uid of [RECORD, ARTICLE, PAGE, NOTE]) await clear(uid);
});

describe.each(['csv', 'jsonl'])('an export as %s', (format) => {
  /** Imports it over its own entries, and then in their place. */
  async function expectRoundTrip(contentType, rows) {
    const text = await exported({ contentType, format });
    expect(await imported(text, { contentType })).toEqual({
      created: 0,
      updated: 0,
      unchanged: rows,
      refused: 0,
    });
    await clear(contentType);
    expect(await imported(text, { contentType })).toMatchObject({ refused: 0 });
    expect(await exported({ contentType, format })).toBe(text);
    return text;
  }

  test('imports back unchanged, with every kind of value, link and version', async () => {
    const notes = [
      await documents(NOTE).create({ data: {} }),
      await documents(NOTE).create({ data: {} }),
    ];
    const data = {
      name: '=1+1',
      code: '007',
      notes: ' "Quoted", spaced;-\r\nand\nbroken 🎉 ',
      email: 'ann@example.com',
      kind: 'film',
      stock: -1200,
      serial: '900719925474099',
      price: 1.25,
      weight: 1.234,
      inPrint: null,
      releasedOn: '2027-02-01',
      soldAt: '2027-10-31T00:30:00.123Z',
      opensAt: '09:30:00.000',
      extra: { list: [1, null, '=x'] },
      pin: 'top-secret',
      reviews: notes.map(({ documentId }) => documentId).reverse(),
    };
    const { documentId } = await documents().create({ data });
    const later = await documents().create({
      data: { name: "'=quoted", weight: 1e-7 },
      status: 'published',
    });
    await documents().update({
      documentId,
      data: { sequel: later.documentId },
      status: 'published',
    });
    await documents().update({ documentId, data: { stock: 5, sequel: null } });

    expect(await expectRoundTrip(RECORD, 3)).not.toMatch(/\bpin\b|\$2a\$/);
    const live = await documents().findOne({ documentId, status: 'published', populate: '*' });
    const { reviews, pin: _, opensAt: __, ...plain } = data;
    expect(live).toMatchObject({ ...plain, sequel: { name: "'=quoted" } });
    expect(live.reviews.map((note) => note.documentId)).toEqual(reviews);
    expect(await documents().findOne({ documentId })).toMatchObject({ stock: 5 });
  });

  test('imports back unchanged, with locales, media, blocks and components', async () => {
    const file = await upload(site, 'cover.txt', 'cover');
    onTestFinished(() => emptyLibrary(site));
    const blocks = [{ type: 'paragraph', children: [{ type: 'text', text: 'Hi' }] }];
    const sections = [{ __component: 'parts.figure', caption: 'One', images: [file.id] }];
    const data = { title: 'Page', cover: file.id, blocks, sections };
    const { documentId } = await documents(PAGE).create({ data, status: 'published' });
    await documents(PAGE).update({ documentId, locale: 'de', data: { title: 'Seite' } });
    await expectRoundTrip(PAGE, 2);
    const populate = { cover: true, sections: { populate: '*' } };
    expect(
      await documents(PAGE).findOne({ documentId, status: 'published', populate }),
    ).toMatchObject({
      blocks,
      cover: { id: file.id },
      sections: [{ caption: 'One', images: [{ id: file.id }] }],
    });
  });
});

test('no exported cell starts as a formula, and each reads back as it was', async () => {
  const cells = fc.string({ unit: fc.constantFrom(...`=+-@'; \t\r\n",a1＝`) });
  await fc.assert(
    fc.asyncProperty(cells, async (cell) => {
      const [[written]] = parse(await toCsv([[cell, 'end']]));
      expect(written.replace(/^-\d+(,\d+)?$/, '')).not.toMatch(/(^|;)(\s*[=+\-@＝]|[\t\r])/);
      expect(unguard(written)).toBe(cell);
    }),
    { numRuns: 2000 },
  );
});

test('an export keeps to its filters, and goes on from its checkpoint', async () => {
  const data = Array.from({ length: 300 }, (_, n) => ({ documentId: `r${n}`, stock: n }));
  await site.strapi.db
    .query(RECORD)
    .createMany({ data: data.map((row) => ({ ...row, publishedAt: null })) });
  const pages = { read: 0 };
  const unsubscribe = site.strapi.db.lifecycles.subscribe({
    models: [RECORD],
    beforeFindMany({ params }) {
      if (params.orderBy === 'id' && ++pages.read === 3) throw new Error('The database went away');
    },
  });
  onTestFinished(unsubscribe);
  const { id } = await site.tasks.enqueue('core::export', {
    contentType: RECORD,
    filters: { stock: { $gte: 10 } },
  });
  await eventually(async () => expect((await site.tasks.getJob(id)).errors).toHaveLength(1));
  expect(await site.tasks.listFiles(id)).toMatchObject([{ isOffered: false }]);
  await site.tasks.cancel(id);
  await site.tasks.retry(id);
  const { result } = await site.reaches(id, 'succeeded');
  expect((await readCsv(result.file)).map((row) => row.documentId)).toEqual(
    data.slice(10).map((row) => row.documentId),
  );
  expect(pages.read).toBe(5);
});

test('refused rows come back with line and reason, in a file that imports once corrected', async () => {
  const job = await importJob(
    [
      'name;code;email;stock;status;sequel',
      '"Two\r\nlines";a;;1;published;',
      'Bad number;b;;=many;;',
      '',
      'Bad address;c;nobody;;published;',
      'Same code;a;;;published;',
      ';e;;;published;',
      'Too;many;;;;;cells',
      'Lost link;f;;;;nowhere',
      'Fine;g;;;;',
    ].join('\r\n'),
  );
  expect(job.result).toMatchObject({ created: 3, refused: 6 });
  expect(job.progress).toEqual({ done: 8, total: 8 });
  expect(await column('name')).toEqual(['Two\r\nlines', 'Lost link', 'Fine']);
  const refused = await readCsv(job.result.refusedFile, ';');
  expect(refused.map((row) => `${row['_line']} ${row['_reason']}`)).toEqual([
    '4 stock: "=many" is not a number',
    '6 email must be a valid email',
    '7 code: This attribute must be unique',
    '8 name: is required for publishing',
    expect.stringMatching(/^9 Cell 7 has no header/),
    expect.stringMatching(/^10 Imported without its links.*nowhere/),
  ]);
  expect(refused[0].stock).toBe("'=many");

  const corrected = (await fileText(site, job.result.refusedFile))
    .split('\r\n')
    .slice(0, 2)
    .join('\n');
  expect(await imported(corrected.replace("'=many", '7'))).toMatchObject({ created: 1 });
});

test('a row that the database refuses undoes no other, and each entry has one event', async () => {
  const created = [];
  onTestFinished(
    site.strapi.eventHub.on('entry.create', async ({ entry }) => created.push(entry.name)),
  );
  onTestFinished(
    site.strapi.db.lifecycles.subscribe({
      models: [RECORD],
      async afterCreate({ result }) {
        if (result.name === 'B')
          await site.strapi.db
            .query(RECORD)
            .count({ where: { id: site.strapi.db.connection.raw('no_such_column') } });
      },
    }),
  );
  const result = await imported('name,code,status\nA,x,published\nB,y,\nC,x,published\nD,z,');
  expect(result).toMatchObject({ created: 2, refused: 2 });
  expect(await column('name')).toEqual(['A', 'D']);
  await eventually(() => expect(created.sort()).toEqual(['A', 'D']));
});

test('a row that is not valid for publishing has no other written twice', async () => {
  const { documentId } = await documents().create({ data: { name: 'Old', email: 'nobody' } });
  const written = [];
  onTestFinished(
    site.strapi.db.lifecycles.subscribe({
      models: [RECORD],
      afterCreate: ({ result }) => void (result.publishedAt && written.push(result.name)),
    }),
  );
  const text = `documentId,name,code\n,A,x\n,Same code,x\n,B,y\n${documentId},Bad address,z`;
  expect(await imported(text, { status: 'published' })).toMatchObject({ created: 2, refused: 2 });
  expect(written).toEqual(['A', 'B']);
});

test("a row does not publish an editor's unfinished changes to other fields", async () => {
  for (const code of ['a', 'b']) {
    const data = { name: 'Live', code, stock: 1 };
    const { documentId } = await documents().create({ data, status: 'published' });
    const updatedAt = new Date(Date.now() + 1000);
    const changes = code === 'a' ? { name: 'Unfinished' } : { stock: 2 };
    await site.strapi.db
      .queryBuilder(RECORD)
      .update({ ...changes, updatedAt })
      .where({ documentId, publishedAt: null })
      .execute();
  }
  const result = await imported('code,stock,status\na,2,published\nb,2,published', {
    matchBy: 'code',
  });
  expect(await records({ status: 'published' })).toMatchObject([
    { name: 'Live', code: 'a', stock: 1 },
    { name: 'Live', code: 'b', stock: 2 },
  ]);
  expect(await fileText(site, result.refusedFile)).toContain('unpublished changes to name');
});

test('rows update by a chosen field, also those that the same file made', async () => {
  await documents().create({ data: { name: 'Old', code: 'a', stock: 1, notes: 'Kept' } });
  for (const name of ['Twin', 'Twin']) await documents().create({ data: { name, code: 'twin' } });
  const result = await imported('Code,Name,stock\n a ,New,\nb,First,1\nb,Second,2\ntwin,X,\n,Y,', {
    matchBy: 'code',
  });
  expect(result).toMatchObject({ created: 1, updated: 2, refused: 2 });
  expect(await records({ filters: { code: ['a', 'b'] } })).toMatchObject([
    { name: 'New', stock: null, notes: 'Kept' },
    { name: 'Second', stock: 2, inPrint: true },
  ]);
  expect(await fileText(site, result.refusedFile)).toMatch(
    /code: 2 entries have this value.*code: is empty/s,
  );
});

test('with the status "draft" nothing is published, and no right to publish is needed', async () => {
  await imported('name,status\nA,published', { status: 'draft' });
  expect(await records({ status: 'published' })).toEqual([]);
  const actions = async (status) =>
    (await site.tasks.permissionsFor('core::import', await withFile('', { status }))).map(
      ({ action }) => action.split('.').at(-1),
    );
  expect(await actions('draft')).toEqual(['read', 'create', 'update']);
  expect(await actions('as in the file')).toContain('publish');
});

test('a preview says what each row would do, and changes nothing', async () => {
  for (const code of ['a', 'b']) await documents().create({ data: { name: 'Old', code } });
  const before = await records();
  const params = await withFile(
    'code,name,email,status\na,Old,,\nb,New,,\nc,Third,,\nd,Bad,nobody,published',
    {
      matchBy: 'code',
    },
  );
  expect(await site.tasks.preview('core::import', params)).toEqual({
    total: 4,
    items: [
      { label: 'Line 2: Old', detail: 'Unchanged' },
      { label: 'Line 3: New', detail: 'Update name' },
      { label: 'Line 4: Third', detail: 'Create' },
      { label: 'Line 5: Bad', detail: 'Refused. email must be a valid email' },
    ],
  });
  expect(await records()).toEqual(before);
  await expect(site.tasks.preview('core::import', await withFile('nmae\nA'))).rejects.toMatchObject(
    { name: 'ValidationError' },
  );
});

test("a site's import and export keep to its own entries", async () => {
  const sites = await Array.fromAsync(['shop', 'blog'], (slug) =>
    documents(SITE).create({ data: { slug } }),
  );
  const foreign = await documents(ARTICLE).create({
    data: { title: 'Of the blog', site: sites[1].documentId },
  });
  const text = `documentId,title,site\n,Mine,\n${foreign.documentId},Taken,\n,Planted,${sites[1].documentId}`;
  const params = await withFile(text, { contentType: ARTICLE }, 'shop');
  expect(await resultOf(site, 'core::import', params, { site: 'shop' })).toMatchObject({
    created: 1,
    refused: 2,
  });
  expect(
    JSON.parse(await exported({ contentType: ARTICLE, format: 'jsonl' }, { site: 'shop' })),
  ).toMatchObject({ title: 'Mine' });
  expect((await documents(ARTICLE).findOne({ documentId: foreign.documentId })).title).toBe(
    'Of the blog',
  );
  expect((await runJob(site, 'core::import', params, { site: 'blog' })).error.message).toMatch(
    /for another/,
  );
});

test('a worker that is killed midway leaves the rest to another, and no duplicates', async () => {
  const cluster = await Cluster.create(
    { intervalMs: 50, leaseMs: 1500, sites: SITES },
    site.database,
  );
  onTestFinished(() => cluster.close());
  await site.tasks.stop();
  const worker = await cluster.start('doomed');
  const names = Array.from({ length: 800 }, (_, n) => `Row ${n}`);
  const { id } = await site.tasks.enqueue(
    'core::import',
    await withFile(['name', ...names].join('\n')),
  );
  const written = () => site.strapi.db.query(RECORD).count();
  await eventually(async () => expect(await written()).toBeGreaterThan(0));
  await worker.end();
  expect(await written()).toBeLessThan(names.length);
  await site.tasks.start();
  expect((await ended(site.tasks, id)).result).toMatchObject({ created: names.length });
  expect(await column('name')).toEqual(names);
});

describe('files as spreadsheets save them', () => {
  const CLEAN =
    'name,price,inPrint,releasedOn,soldAt,kind\nCafé,1234.5,false,2027-03-14,2027-03-14T14:05:00+01:00,book\n';
  const semicolons = (row) => `name;price;inPrint;releasedOn;soldAt;kind\n${row}\n`;

  test.each([
    ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['bare returns', CLEAN.replaceAll('\n', '\r')],
    [
      'a title, empty rows and empty columns',
      `"Stock" list\n,,\n${CLEAN.replaceAll('\n', ',,\n')},,,\n\n`,
    ],
    [
      'other spellings of the header',
      CLEAN.replace(/.*/, ' Name ,PRICE,In print,released_on,Sold At,Kind'),
    ],
    [
      'German Excel',
      `sep=;\n${semicolons('Café;1.234,50 €;FALSCH;14.03.2027;14.03.2027 14:05;Book')}`,
    ],
    [
      'American Excel',
      CLEAN.replace(/Café.*/, 'Café,"$1,234.50",FALSE,3/14/2027,3/14/2027 2:05 PM,book'),
    ],
    ['named months', semicolons(' Café ;1 234,5;no;14-Mar-2027;March 14, 2027, 13:05 UTC; BOOK')],
    ['Windows-1252', Buffer.from(CLEAN, 'latin1'), { encoding: 'windows-1252' }],
    [
      'Unicode text',
      Buffer.from(`\uFEFF${CLEAN.replaceAll(',', '\t')}`, 'utf16le'),
      { encoding: 'utf-16le' },
    ],
    [
      'a column to skip',
      CLEAN.replace('name,', 'remark,name,').replace('Café', 'x,Café'),
      { skipUnknownColumns: true },
    ],
  ])('with %s give the same entry', async (_, content, params?) => {
    await imported(content, params);
    expect(await records()).toMatchObject([
      {
        name: 'Café',
        price: 1234.5,
        inPrint: false,
        releasedOn: '2027-03-14',
        soldAt: '2027-03-14T13:05:00.000Z',
        kind: 'book',
      },
    ]);
  });

  test.each([
    ['', /is empty/],
    [Buffer.from(CLEAN, 'latin1'), /not text in utf-8.*windows-1252/],
    [Buffer.from(CLEAN, 'utf16le'), /not text in utf-8.*utf-16le/],
    ['PK\x03\x04\x14\0\0\0', /workbook/],
    ['[{"name":"A"}]', /JSON Lines/],
    ['Café,12', /no header that names a field of Record/],
    ['name,prize\nA,1', /no field to import "prize" into/],
    ['name,Name\nA,B', /Two columns stand for name/],
    ['name\nA\n"B\nC', /quote on line 3/],
    [
      'name;weight\nA;1,234',
      /Line 2: weight: "1,234" could have a decimal mark or a thousands separator/,
    ],
    ['name,releasedOn\nA,01/02/2027', /choose the date order/],
    ['name,stock\nA,1.000', /"1.000" could have a decimal mark or a thousands separator/],
    ['name,releasedOn\nA,46460', /format the column as a date/],
    ['name,releasedOn\nA,14.03.27', /not a date with a year of four digits/],
    ['// Saved today\n{"name":"A"}', /no header.*JSON Lines/],
    ['name,releasedOn\nA,2027-02-30', /not a day of the calendar/],
    ['name,serial\nA,1.23457E+15', /shortened by a spreadsheet/],
    ['name,stock\nA,3000000000', /too large/],
    ['name,code,stock\nTotal,,1204', /Looks like a row of totals/],
    ['name,kind\nA,song', /Expected one of book, film/],
    ['{"name":"A","prize":1}', /Line 1: .*"prize"/],
    ['{"name":', /Line 1: .*JSON/],
  ])('a file imports nothing, and says $1', async (content, message) => {
    expect(await importJob(content)).toMatchObject({
      attempts: 1,
      error: { message: expect.stringMatching(message) },
    });
    expect(await records()).toEqual([]);
  });

  test('with the brackets of accountants have negative numbers', async () => {
    await imported('stock,price\n(3),"$(1,234.50)"\n4,($2.50)');
    expect(await records()).toMatchObject([
      { stock: -3, price: -1234.5 },
      { stock: 4, price: -2.5 },
    ]);
  });

  test('with an ambiguous number or date follow the chosen reading', async () => {
    const text = 'weight;releasedOn\n1,234;01/02/2027';
    await imported(text, { decimalMark: 'comma', dateOrder: 'day first' });
    await imported(text, { decimalMark: 'point', dateOrder: 'month first' });
    expect(await records()).toMatchObject([
      { weight: 1.234, releasedOn: '2027-02-01' },
      { weight: 1234, releasedOn: '2027-01-02' },
    ]);
  });
});
