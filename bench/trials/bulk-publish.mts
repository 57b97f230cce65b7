import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { bootSite } from '../../test/support/site.mts';
import { unfinishedOf } from '../contestants/task-manager.mts';
import { ARTICLE, asEditor, countLive, seedArticles } from './articles.mts';
import type { Figures, Trial } from './trial.mts';

const DEBOUNCE_MS = 2000;

/** Counts the calls of a build hook: for one transaction, and then for one for each entry. */
export async function measure({ database, count }: Trial): Promise<Figures> {
  let calls = 0;
  const hook = createServer((_request, response) => response.end(String(++calls)));
  await once(hook.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(hook.address() as AddressInfo).port}`;
  const site = await bootSite({ database, listen: true, config: { http: { allow: [host] } } });
  const [request, documentIds] = [await asEditor(site), await seedArticles(site, count)];
  await site.tasks.schedule({
    taskClass: 'core::regenerate',
    params: { url: `http://${host}/build` },
    triggers: [{ contentType: ARTICLE, events: ['publish', 'unpublish'], debounceMs: DEBOUNCE_MS }],
  });

  async function callsFor(work: () => Promise<unknown>, live: number): Promise<number> {
    calls = 0;
    await work();
    if ((await countLive(site)) !== live) throw new Error('Not all entries were changed');
    do await sleep(DEBOUNCE_MS);
    while ((await unfinishedOf(site.tasks)) > 0);
    return calls;
  }

  const bulkAction = `/content-manager/collection-types/${ARTICLE}/actions/bulkPublish`;
  const articles = site.strapi.documents(ARTICLE);
  return {
    bulkCalls: await callsFor(() => request('POST', bulkAction, { documentIds }), count),
    eachCalls: await callsFor(async () => {
      for (const documentId of documentIds) await articles.unpublish({ documentId });
    }, 0),
  };
}
