import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();

const field = (name) => panel.page.locator(`[name="${name}"]`);

async function startNewTask(name, query = '') {
  await panel.open(query);
  await panel.page.getByRole('link', { name: 'New task' }).first().click();
  await field('name').fill(name);
  await panel.choose('Task class', 'app::digest');
}

async function save() {
  await panel.button('Save').click();
  await panel.see('The task was saved');
}

async function tick(label, ...options) {
  await panel.page.getByRole('combobox', { name: label }).click();
  for (const name of options) await panel.page.getByRole('option', { name, exact: true }).click();
  await panel.page.keyboard.press('Escape');
}

test('an interval task is created and executed: its job succeeds and its next run moves', async () => {
  await startNewTask('Quarter-hourly', '?site=shop');
  await field('params.limit').fill('3');
  await field('schedule.every').fill('15');
  await panel.choose('Unit', 'Minutes');
  await save();

  const row = panel.row('Quarter-hourly');
  await panel.see('Every 15 minutes', row);
  await panel.see('Never run', row);
  const nextRun = async () =>
    Date.parse(await row.locator('time').first().getAttribute('datetime'));
  const before = await nextRun();

  await panel.button('Execute', row).click();
  await panel.see('Succeeded', row);
  await expect.poll(nextRun).toBeGreaterThan(before);

  await panel.page.getByRole('link', { name: 'Jobs' }).click();
  await panel.see('1 job found');
  await panel.see('Succeeded', row);
  const task = await site.taskNamed('Quarter-hourly');
  expect(task).toMatchObject({ site: 'shop', timeZone: 'Europe/Berlin', params: { limit: 3 } });
});

test('Edit shows an error at its field, then saves only what changed', async () => {
  await panel.open();
  await panel.button('Edit', panel.row('Weekly shop digest')).click();
  expect(await field('schedule.cron').inputValue()).toBe('0 7 * * mon');
  await expect
    .poll(() => panel.page.getByRole('combobox', { name: 'Time zone' }).inputValue())
    .toBe('Europe/Berlin');

  await field('schedule.cron').fill('0 25 * * *');
  await panel.button('Save').click();
  await expect.poll(() => field('schedule.cron').getAttribute('aria-invalid')).toBe('true');
  await panel.see('25', panel.page.locator('[data-strapi-field-error]'));
  expect(panel.consoleErrors.splice(0)).toEqual([expect.stringContaining('400')]);

  const { documentId } = await site.taskNamed('Weekly shop digest');
  await site.request('PUT', `/task-manager/tasks/${documentId}`, { description: 'By a colleague' });
  await field('schedule.cron').fill('30 8 * * *');
  await save();
  expect(await site.taskNamed('Weekly shop digest')).toMatchObject({
    schedule: { cron: '30 8 * * *' },
    params: { limit: 5, locale: 'de' },
    description: 'By a colleague',
  });
});

test('a calendar, a zone, a trigger and policies are saved as chosen', async () => {
  await startNewTask('Mornings');
  await panel.choose('Runs', 'On chosen days and times');
  await tick('Weekdays', 'Saturday', 'Sunday');
  await tick('Minutes', '30');
  await panel.page.getByRole('combobox', { name: 'Time zone' }).clear();
  await panel.page.keyboard.type('tokyo');
  await panel.page.getByRole('option', { name: 'Asia/Tokyo' }).click();
  await panel.button('Add a trigger').click();
  await panel.choose('Content type', 'Article');
  await tick('Events', 'unpublish');
  await panel.choose('While the last run is unfinished', 'Wait for it to end');
  await save();

  expect(await site.taskNamed('Mornings')).toMatchObject({
    schedule: { calendar: { weekdays: [1, 2, 3, 4, 5], hours: [9], minutes: [0, 30] } },
    timeZone: 'Asia/Tokyo',
    triggers: [{ contentType: 'api::article.article', events: ['unpublish'] }],
    overlap: 'wait',
    site: null,
  });
});

test("a one-off is entered in the browser's time zone", async () => {
  await startNewTask('Just once');
  await panel.choose('Runs', 'Once');
  await panel.page.getByRole('combobox', { name: 'Choose date' }).first().fill('03/01/2098');
  await panel.page.keyboard.press('Enter');
  await panel.page.getByRole('combobox', { name: 'Choose time' }).first().fill('09:00');
  await panel.page.keyboard.press('Enter');
  await save();
  expect((await site.taskNamed('Just once')).nextRunAt).toBe('2098-03-01T08:00:00.000Z');
});

test('a secret is masked, and must be entered again only when a parameter changes', async () => {
  await site.createTask({ name: 'Signed', params: { signingKey: 'hunter2' } });
  await panel.open();
  await panel.button('Edit', panel.row('Signed')).click();
  expect(await field('params.signingKey').inputValue()).toMatch(/^•+$/);
  await field('description').fill('No parameter changed');
  await save();

  await panel.open();
  await panel.button('Edit', panel.row('Signed')).click();
  await field('params.limit').fill('2');
  await panel.button('Save').click();
  await panel.see('Enter this secret again', panel.page.locator('[data-strapi-field-error]'));
  expect(panel.consoleErrors.splice(0)).toEqual([expect.stringContaining('400')]);

  await field('params.signingKey').fill('hunter3');
  await save();
  expect((await site.taskNamed('Signed')).params.limit).toBe(2);
});

test('a parameter that is a list is entered as JSON', async () => {
  await panel.open();
  await panel.button('Edit', panel.row('Check blog drafts')).click();
  await field('params.except').fill('["Notes on tides"');
  await panel.button('Save').click();
  await panel.see('This is not valid JSON');

  await field('params.except').fill('["Notes on tides"]');
  await save();
  expect((await site.taskNamed('Check blog drafts')).params.except).toEqual(['Notes on tides']);
});

test('a task declared in code can only be disabled', async () => {
  await panel.open();
  const row = panel.row('Announce new articles');
  expect(await panel.button('Delete', row).isDisabled()).toBe(true);

  await panel.button('Edit', row).click();
  expect(await field('name').isDisabled()).toBe(true);
  await panel.page.getByRole('checkbox', { name: 'Enabled' }).click();
  await save();
  await panel.see('Disabled', row);
});
