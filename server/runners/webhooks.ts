import { isDeepStrictEqual } from 'node:util';
import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';

type Webhooks = Map<string, { id: string }>;

/** Strapi reads its webhooks at boot, and later hears only of edits that this process served. */
export async function followWebhooks(strapi: Core.Strapi): Promise<void> {
  const { checkListeners, engine } = runtimeOf(strapi);
  const runner = strapi.get('webhookRunner');
  let known: Webhooks = new Map();

  async function refresh(): Promise<void> {
    const list: { id: string }[] = await strapi.get('webhookStore').findWebhooks();
    const stored: Webhooks = new Map(list.map((webhook) => [webhook.id, webhook]));
    for (const [id, webhook] of known) if (!stored.has(id)) runner.remove(webhook);
    for (const [id, webhook] of stored) {
      if (!isDeepStrictEqual(webhook, known.get(id))) runner.update(webhook);
    }
    known = stored;
  }

  await refresh();
  checkListeners.add(() =>
    refresh().catch((error) => engine.around.troubles.report('read the webhooks', error)),
  );
}
