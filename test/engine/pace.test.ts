import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { eventually, useSite } from '../support/use-site.mts';

const site = useSite();

test('a flood drains although the site has a request open all the while', async () => {
  const name = site.define({ run() {} });
  const slowUpload = request(`${site.url}/api/notes`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  });
  slowUpload.write('{');
  await once(site.strapi.server.httpServer, 'request');

  await site.tasks.enqueueMany(
    name,
    Array.from({ length: 3000 }, () => ({})),
  );
  await eventually(async () => {
    expect((await fetch(`${site.url}/_health`)).status).toBe(204);
    expect(await site.tasks.counts({ taskClass: name })).toMatchObject({ succeeded: 3000 });
  });
  await once(slowUpload.end('}'), 'response');
});
