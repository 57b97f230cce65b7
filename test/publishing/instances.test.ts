import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { superAdmin } from '../http/callers';
import { Cluster } from '../support/instances.mts';
import { bootSite } from '../support/site.mts';
import { eventually } from '../support/use-site.mts';
import { ARTICLE } from '../task-classes/content';

// The editors' instance runs nothing, so whatever happens is the work of the other.
let site, cluster, admin, started;
const startOther = () => (started ??= cluster.start('other'));

beforeAll(async () => {
  site = await bootSite({ listen: true, config: { runner: 'external', intervalMs: 200 } });
  cluster = await Cluster.create({ intervalMs: 200 }, site.database);
  admin = await superAdmin(site);
});
afterAll(async () => {
  await cluster.close();
  await site.close();
});

test('120 schedules fire on an instance that boots later, but not one that was postponed', async () => {
  site.strapi.config.set('api.rest.maxLimit', 100);
  const documentIds = Array.from({ length: 121 }, (_, n) => `doc${n}`);
  await site.strapi.db.query(ARTICLE).createMany({
    data: documentIds.map((documentId) => ({
      documentId,
      title: documentId,
      locale: 'en',
      publishedAt: null,
    })),
  });
  const schedule = (ids, inMs) =>
    admin('PUT', `publishing/${ARTICLE}`, {
      documentIds: ids,
      publish: new Date(Date.now() + inMs),
    });
  // Only the request's arrival must come before this time.
  await eventually(async () => expect((await schedule(documentIds, 1500)).status).toBe(200));
  await schedule(['doc0'], 3_600_000);

  const other = await startOther();
  await eventually(
    async () => expect(await other.tasks.counts()).toMatchObject({ succeeded: 120, running: 0 }),
    45_000,
  );
  const live = await site.strapi.documents(ARTICLE).findMany({ status: 'published' });
  expect(live.map(({ title }) => title).sort()).toEqual(documentIds.slice(1).sort());
});

test('a trigger saved on one instance is in force on another within intervalMs', async () => {
  const other = await startOther();
  const notes = site.strapi.documents('api::note.note');
  await notes.create({ data: { text: 'Before' } });
  const triggers = [{ contentType: 'api::note.note', events: ['create'] }];
  const { documentId } = await other.tasks.schedule({ taskClass: 'app::work', triggers });
  await sleep(210);

  const note = await notes.create({ data: { text: 'After' } });
  await eventually(async () => {
    const { results } = await site.tasks.listJobs({ taskId: documentId });
    expect(results).toMatchObject([{ event: { documentId: note.documentId } }]);
  });
});
