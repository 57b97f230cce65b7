import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { panel } = usePanel();

async function openRunOnce(taskClass) {
  await panel.open('/classes');
  await panel.link('Run once', panel.card(taskClass)).click();
  await panel.page.getByRole('heading', { name: `Run ${taskClass} once` }).waitFor();
}

async function chooseFile(content) {
  const chooser = panel.page.waitForEvent('filechooser');
  await panel.page.getByRole('button', { name: /^Choose (a file|another)$/ }).click();
  await (
    await chooser
  ).setFiles({ name: 'articles.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });
}

async function download() {
  const started = panel.page.waitForEvent('download');
  await panel.card('Files').getByRole('button').click();
  const file = await started;
  return { name: file.suggestedFilename(), text: await text(await file.createReadStream()) };
}

test('a file is previewed and imported, and its refused rows are downloaded', async () => {
  await openRunOnce('core::import');
  await panel.button('Run').click();
  await panel.see('This field is required', panel.card('This run'));

  await chooseFile('titel\nMisspelt');
  await panel.see('articles.csv is uploaded once you choose a content type');
  await panel.choose('Content type', 'Article');
  await panel.see(/^articles.csv is uploaded$/);
  await panel.button('Preview').click();
  await panel.see('has no header that names a field of Article', panel.card('This run'));
  expect(panel.consoleErrors.splice(0)).toEqual([expect.stringContaining('400')]);

  const stored = panel.page.waitForResponse(/\/task-manager\/files\?/);
  await chooseFile('title;locale;status\r\n=Imported;en;published\r\nLost;xx;draft\r\n');
  await stored;
  await panel.see(/^articles.csv is uploaded$/);
  expect(await panel.audit()).toEqual([]);
  await panel.button('Preview').click();
  await panel.see('Create and publish');
  await panel.page.keyboard.press('Escape');

  await panel.button('Run').click();
  await panel.see('1 row was refused');
  await panel.card('Progress').getByRole('progressbar').waitFor();
  expect(await panel.audit('section[aria-label="Files"]')).toEqual([]);
  expect(await download()).toEqual({
    name: 'articles-refused.csv',
    text: expect.stringMatching(/\r\n3;"locale: ""xx"" is not one of .*";Lost;xx;draft\r\n$/),
  });
});

test('an export is downloaded from its job', async () => {
  await openRunOnce('core::export');
  await panel.choose('Content type', 'Article');
  await panel.button('Run').click();
  expect(await download()).toEqual({
    name: expect.stringMatching(/^articles-.*\.csv$/),
    text: expect.stringContaining(",en,published,'=Imported,"),
  });
});
