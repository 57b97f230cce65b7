import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { usePanel } from './panel';
import { Site } from './site';

let newsletter;

const { site, panel } = usePanel(async (staging) => {
  const production = new Site();
  try {
    await production.start();
    await production.request('POST', '/task-manager/queues/default/pause');
    newsletter = await production.createTask({ schedule: { at: new Date(Date.now() + 300) } });
    await vi.waitUntil(async () => (await production.jobsOf(newsletter)).length > 0, 15_000);
    await production.stop();
    copyFileSync(path.join(production.scratch, 'data.db'), path.join(staging.scratch, 'data.db'));
  } finally {
    await production.remove();
  }
  staging.login = production.login;
  await staging.start();
  await staging.request('POST', '/task-manager/queues/default/resume');
});

test("the jobs in a copy of another site's database are held until one click releases them", async () => {
  await panel.open();
  await panel.see('on the Jobs page, under held:default');
  expect(await site.jobsOf(newsletter)).toMatchObject([{ state: 'waiting' }]);

  await panel.button('Release all').click();
  await panel.page.getByText('held:default').waitFor({ state: 'detached' });
  await expect
    .poll(() => site.jobsOf(newsletter), { timeout: 15_000 })
    .toMatchObject([{ state: 'succeeded', queue: 'default' }]);
});
