import path from 'node:path';
import { expect, test } from 'vitest';
import { usePanel } from './panel';
import { Site } from './site';

const { site, panel } = usePanel(async (staging) => {
  const production = new Site();
  const archive = path.join(staging.scratch, 'production');
  const contentOnly = ['--exclude', 'files'];
  try {
    await production.command('export', '--no-encrypt', '--file', archive, ...contentOnly);
  } finally {
    await production.remove();
  }
  await staging.command('import', '--force', '--file', `${archive}.tar.gz`, ...contentOnly);
  await staging.start();
});

test('tasks imported from another installation are held until one click releases them', async () => {
  await panel.open();
  await panel.see('3 tasks came from another installation');
  await panel.see('Held', panel.row('Blog digest'));
  const digest = await site.taskNamed('Blog digest');
  expect(await site.jobsOf(digest)).toEqual([]);

  await panel.button('Release all').click();
  await panel.page.getByText('came from another installation').waitFor({ state: 'detached' });
  await panel.see('Succeeded', panel.row('Blog digest'));
});
