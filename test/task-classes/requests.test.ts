import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { eventually } from '../support/use-site.mts';
import { ARTICLE, useContent } from './content';

let requests = [];
let answer;

async function listen() {
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: await text(request) });
    answer(response, url);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void server.close().closeAllConnections());
  return server.address().port;
}

// The first server is allowed by the name localhost alone, the second by its address alone.
const [port, otherPort] = [await listen(), await listen()];
const [allowed, otherAllowed] = [`http://localhost:${port}`, `http://127.0.0.1:${otherPort}`];
const { site, articles, article, run, task } = useContent({
  http: { allow: [` LocalHost:${port}`, `${otherAllowed}/`] },
});
const [contentType, status] = [ARTICLE, 'published'];
const urls = () => requests.map(({ url }) => url);

beforeEach(() => {
  requests = [];
  answer = (response) => response.end('Fine');
});

/** The job, as it waits for its second attempt. */
async function afterFirstAttempt(taskClass, params) {
  const { id } = await site.tasks.enqueue(taskClass, params);
  await eventually(async () => expect((await site.tasks.getJob(id)).errors).toHaveLength(1));
  const job = await site.tasks.getJob(id);
  await site.tasks.cancel(id);
  return job;
}

describe('core::http', () => {
  test('sends headers and a body made from the event, whose text stays text', async () => {
    const { jobs } = await task({
      taskClass: 'core::http',
      params: {
        url: `${allowed}/hook/{{ entry.title }}`,
        method: 'PUT',
        headers: { 'X-Source': 'cms' },
        secretHeaders: { Authorization: 'Bearer hunter2' },
        body: { text: 'New: {{entry.title}}', views: '{{entry.views}}', all: ['{{entry}}'] },
      },
      triggers: [{ contentType, events: ['publish'] }],
    });
    answer = (response) => response.end('You said Bearer hunter2');
    const title = '", "x": "{{site}}/?';
    await article(title, { status, views: 3, editorNote: 'Private' });
    await eventually(async () => expect(await jobs('succeeded')).toHaveLength(1));

    expect(requests).toMatchObject([
      {
        method: 'PUT',
        url: `/hook/${encodeURIComponent(title)}`,
        headers: {
          'x-source': 'cms',
          authorization: 'Bearer hunter2',
          'content-type': 'application/json',
        },
      },
    ]);
    expect(JSON.parse(requests[0].body)).toMatchObject({ text: `New: ${title}`, views: 3 });
    expect(requests[0].body).not.toContain('Private');
    expect(JSON.stringify(await jobs())).not.toContain('hunter2');
  });

  test.each([
    ['by its address', `http://127.0.0.1:${port}`],
    ['by the name localhost', `http://localhost:${otherPort}`],
  ])('refuses a loopback server %s, for good', async (_how, url) => {
    const job = await run('core::http', { url }, { state: 'failed' });
    expect(job.attempts).toBe(1);
    expect(job.error.message).toContain('is a private or loopback address');
    expect(requests).toEqual([]);
  });

  test('refuses a redirect from an allowed name to a loopback address', async () => {
    answer = (response) =>
      response.writeHead(307, { location: `http://127.0.0.1:${port}/inner` }).end();
    const job = await run('core::http', { url: `${allowed}/outer` }, { state: 'failed' });
    expect(job.error.message).toContain(`127.0.0.1:${port} is a private or loopback address`);
    expect(urls()).toEqual(['/outer']);
  });

  test('follows a redirect to another allowed host, without its headers', async () => {
    answer = (response, url) =>
      url === '/a'
        ? response.writeHead(302, { location: `${otherAllowed}/b` }).end()
        : response.end();
    const params = { url: `${allowed}/a`, method: 'GET', secretHeaders: { 'X-Key': 'hunter2' } };
    await run('core::http', params);
    expect(requests.map(({ url, headers }) => [url, headers['x-key']])).toEqual([
      ['/a', 'hunter2'],
      ['/b', undefined],
    ]);
  });

  test('retries a 5xx and a 429, and not a 404', async () => {
    const statuses = [503, 429, 404];
    answer = (response) => response.writeHead(statuses.shift(), { 'retry-after': '0' }).end('No');
    const job = await run('core::http', { secretUrl: `${allowed}/token` }, { state: 'failed' });
    expect(job.errors.map(({ message }) => message)).toEqual(
      [503, 429, 404].map((code) => `localhost:${port} answered ${code}: No`),
    );
  });

  test.each([
    ['seconds', () => '3600'],
    ['a date', () => new Date(Date.now() + 3_600_000).toUTCString()],
  ])('waits as long as Retry-After says in %s', async (_form, retryAfter) => {
    answer = (response) => response.writeHead(429, { 'retry-after': retryAfter() }).end();
    const { runAt, errors } = await afterFirstAttempt('core::http', { url: allowed });
    expect((runAt - errors[0].at) / 60_000).toBeCloseTo(60, 0);
  });

  test('gives up on a reply that trickles', async () => {
    answer = (response) => response.write('Begun');
    const job = await afterFirstAttempt('core::http', { url: allowed, timeoutSeconds: 0.1 });
    expect(job.error.message).toBe(`localhost:${port} did not answer in 100 ms.`);
  });

  test('reads only the beginning of an endless reply', async () => {
    answer = (response) => {
      const more = () => response.write('x'.repeat(100_000));
      response.on('drain', more);
      more();
    };
    const { result } = await run('core::http', { url: allowed });
    expect(result).toEqual({ status: 200, body: 'x'.repeat(4096) });
  });

  test.each([
    [{ url: 'localhost/hook' }, 'params.url: Expected an http:// or https:// URL'],
    [{ url: 'http://{{entry.title}}/' }, 'no placeholder in its host'],
    [{ headers: { 'X-A': 'a\r\nX-B: b' } }, 'params.headers.X-A'],
    [{ body: { text: '{{titel}}' } }, 'Unknown placeholder {{titel}}'],
    [{ method: 'GET', body: {} }, 'A GET has no body'],
  ])('refuses %j', async (params, message) => {
    await expect(run('core::http', { url: allowed, ...params })).rejects.toThrow(message);
  });
});

describe('core::regenerate', () => {
  const perPage = { contentType, url: `${allowed}/{{entry.locale}}/{{entry.title}}` };

  test('calls a build hook once for a bulk publish', async () => {
    const documentIds = await Array.fromAsync({ length: 10 }, (_, n) => article(`Page ${n}`));
    const { jobs } = await task({
      taskClass: 'core::regenerate',
      params: { url: `${allowed}/build` },
      triggers: [{ contentType, events: ['publish'], debounceMs: 50 }],
    });
    const manager = site.strapi.plugin('content-manager').service('document-manager');
    await manager.publishMany(contentType, documentIds, 'en');
    await eventually(async () => expect(await jobs()).toMatchObject([{ state: 'succeeded' }]));
    expect(requests).toMatchObject([{ method: 'POST', url: '/build' }]);
  });

  test("calls each of its site's published pages, and resumes where it was refused", async () => {
    for (const title of ['a', 'b']) await article(title, { status, of: 'shop' });
    await article('c', { status, of: 'shop', locale: 'de' });
    await article('draft', { of: 'shop' });
    await article('blog', { status, of: 'blog' });
    answer = (response) =>
      response.writeHead(requests.length === 2 ? 429 : 200, { 'retry-after': '0' }).end();
    const job = await run('core::regenerate', perPage, { site: 'shop' });
    expect(urls()).toEqual(['/en/a', '/en/b', '/en/b', '/de/c']);
    expect(job).toMatchObject({ result: { calls: 3 }, progress: { done: 3, total: 3 } });
  });

  test('calls only the page that changed, also one that is gone', async () => {
    await article('other', { status });
    const events = ['publish', 'delete'];
    const triggers = [{ contentType, events, debounceMs: 30_000 }];
    await task({ taskClass: 'core::regenerate', params: perPage, triggers });
    await articles().delete({ documentId: await article('brief', { status }) });
    await eventually(() => expect(urls()).toEqual(['/en/brief', '/en/brief']));
  });

  test('calls the old page too, once its entry has moved or left the filters', async () => {
    const documentId = await article('old', { status, views: 1 });
    await articles().update({ documentId, locale: 'de', data: { title: 'alt', views: 1 }, status });
    const { jobs } = await task({
      taskClass: 'core::regenerate',
      params: { ...perPage, filters: { views: 1 } },
      triggers: [{ contentType, events: ['publish'] }],
    });
    let count = 0;
    async function called() {
      count++;
      await eventually(async () => expect(await jobs('succeeded')).toHaveLength(count));
      return requests.splice(0).map(({ url }) => url);
    }

    await articles().update({ documentId, data: { title: 'new' } });
    await articles().publish({ documentId });
    expect(await called()).toEqual(['/en/new', '/en/old']);
    await articles().update({ documentId, data: { body: 'Corrected' }, status });
    expect(await called()).toEqual(['/en/new']);
    await articles().update({ documentId, locale: 'de', data: { views: 2 }, status });
    expect(await called()).toEqual(['/de/alt']);
  });

  test('keeps to the address guard', async () => {
    const url = `http://127.0.0.1:${port}/build`;
    const job = await run('core::regenerate', { url }, { state: 'failed' });
    expect(job.error.message).toContain('is a private or loopback address');
    expect(requests).toEqual([]);
  });

  test('refuses a placeholder for a private field', async () => {
    const params = { contentType, url: `${allowed}/{{entry.editorNote}}` };
    await expect(run('core::regenerate', params)).rejects.toThrow('Unknown placeholder');
  });
});
