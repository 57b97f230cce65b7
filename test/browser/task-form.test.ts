import { expect, test } from 'vitest';
import { usePanel } from './panel';

const { site, panel } = usePanel();

const field = (name) => panel.field(name);
const forecast = () => panel.page.getByRole('complementary', { name: 'Next runs' });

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
  await panel.see('Every 15 minutes', forecast());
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
  await field('schedule.cron').fill('30 2 * * *');
  await panel.see(/the clocks go (forward and skip|back and show) 02:30/, forecast());
  await save();
  expect(panel.consoleErrors.splice(0)).toEqual([expect.stringContaining('409')]);
  expect(await site.taskNamed('Weekly shop digest')).toMatchObject({
    schedule: { cron: '30 2 * * *' },
    params: { limit: 5, locale: 'de' },
    description: 'By a colleague',
  });
});

test('a calendar, a zone, a trigger and policies are saved as chosen', async () => {
  await startNewTask('Mornings');
  await panel.choose('Runs', 'On chosen days and times');
  const boxes = (name) => panel.page.getByRole('group', { name, exact: true });
  await panel.button('None', boxes('Weekdays')).click();
  await panel.see('No weekday is ticked', forecast());
  await panel.button('Odd', boxes('Weekdays')).click();
  await panel.button('Even', boxes('Months')).click();
  await boxes('Minutes').getByRole('checkbox', { name: '30' }).click();
  await panel.page.getByRole('combobox', { name: 'Time zone' }).clear();
  await panel.page.keyboard.type('tokyo');
  await panel.page.getByRole('option', { name: 'Asia/Tokyo' }).click();
  await panel.button('Add a trigger').click();
  await panel.choose('Content type', 'Article');
  await tick('Events', 'unpublish');
  await field('triggers.0.debounceMs').fill('1.5');
  await panel.button('Add a condition').click();
  await panel.choose('Comparison', 'contains');
  await panel.page.getByRole('textbox', { name: 'Value' }).fill('sale');
  await panel.see('Time zone: Asia/Tokyo', forecast());
  expect(await forecast().getByRole('listitem').count()).toBe(5);
  expect(await panel.audit()).toEqual([]);
  await panel.choose('While the last run is unfinished', 'Wait for it to end');
  await save();

  expect(await site.taskNamed('Mornings')).toMatchObject({
    schedule: {
      calendar: { months: [2, 4, 6, 8, 10, 12], weekdays: [1, 3, 5], hours: [9], minutes: [0, 30] },
    },
    timeZone: 'Asia/Tokyo',
    triggers: [
      {
        contentType: 'api::article.article',
        events: ['unpublish'],
        debounceMs: 1500,
        filters: { $and: [{ title: { $containsi: 'sale' } }] },
      },
    ],
    overlap: 'wait',
    site: null,
  });
});

test("a one-off is entered in the browser's time zone", async () => {
  await startNewTask('Just once');
  await panel.choose('Runs', 'Once');
  await panel.page.getByRole('combobox', { name: 'Choose date' }).first().fill('03/01/2098');
  await panel.page.keyboard.press('Tab');
  await panel.see('on March 1, 2098', forecast());
  await panel.page.getByRole('combobox', { name: 'Choose time' }).first().fill('09:00');
  await panel.page.keyboard.press('Enter');
  await panel.see('on March 1, 2098 at 09:00', forecast());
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

  await field('params.signingKey').fill('hunter3');
  await save();
  expect((await site.taskNamed('Signed')).params.limit).toBe(2);
});

test('a list is entered one on each line, and a duplicate takes it along', async () => {
  await panel.open();
  await panel.button('Duplicate', panel.row('Check blog drafts')).click();
  await field('params.except').fill(' Notes on tides \n\nIdeas');
  await save();
  expect(await site.taskNamed('Copy of Check blog drafts')).toMatchObject({
    params: { except: ['Notes on tides', 'Ideas'] },
    schedule: { cron: '* * * * *' },
    site: 'blog',
  });
  expect((await site.taskNamed('Check blog drafts')).params.except).toEqual([]);
});

test('two admins who edit the same field are asked whose value stands', async () => {
  const { documentId } = await site.createTask({ name: 'Contested' });
  async function editAgainst(theirs, mine, choice) {
    await field('description').fill(mine);
    await site.request('PUT', `/task-manager/tasks/${documentId}`, { description: theirs });
    await panel.button('Save').click();
    await panel.see('saved other values for: Description');
    await panel.button(choice).click();
    expect(panel.consoleErrors.splice(0)).toEqual([expect.stringContaining('409')]);
  }

  await panel.open(`/tasks/${documentId}`);
  await editAgainst('Theirs', 'Mine', 'Discard mine');
  await expect.poll(() => field('description').inputValue()).toBe('Theirs');
  await editAgainst('Theirs again', 'Mine at last', 'Overwrite theirs');
  await panel.see('The task was saved');
  expect((await site.taskNamed('Contested')).description).toBe('Mine at last');
});

test('a class leads to a new task with its suggestions and a preview, and to its tasks', async () => {
  await panel.open('/classes?site=shop');
  await panel.see('Pause in milliseconds', panel.card('app::reindex'));
  expect(await panel.audit()).toEqual([]);
  await panel.link('New task from this class', panel.card('app::reindex')).click();

  await panel.button('Preview').click();
  await panel.see('would touch 2 items', panel.page.getByRole('dialog'));
  await panel.see('New boots are in', panel.page.getByRole('dialog'));
  await panel.page.keyboard.press('Escape');
  await field('name').fill('Reindex');
  await save();
  expect(await site.taskNamed('Reindex')).toMatchObject({
    schedule: { cron: '30 2 * * *' },
    triggers: [{ events: ['publish'], debounceMs: 30_000 }],
  });

  await panel.link('Task classes').click();
  await panel.link('Its tasks', panel.card('app::reindex')).click();
  await expect.poll(() => panel.names()).toEqual(['Reindex']);
});

test('a content type, an entry and a locale are picked by name', async () => {
  await panel.open('/tasks/new?taskClass=core::unpublish');
  await field('name').fill('Picked');
  await panel.choose('Content type', 'Article');
  await panel.page.getByRole('combobox', { name: /^(Entry|Document)/ }).pressSequentially('boots');
  await panel.page.getByRole('option', { name: 'New boots are in' }).click();
  await panel.choose('Locale', 'German (de)');
  await save();

  const { documentId, params } = await site.taskNamed('Picked');
  expect(params).toMatchObject({ contentType: 'api::article.article', locale: 'de' });
  await panel.open(`/tasks/${documentId}`);
  const entry = panel.page.getByRole('combobox', { name: /^(Entry|Document)/ });
  await expect.poll(() => entry.inputValue()).toBe('New boots are in');
});

test('several content types are picked by name', async () => {
  await panel.open('/tasks/new?taskClass=core::indexingdocs');
  await field('name').fill('Indexed');
  await tick('Content types', 'Article', 'Site');
  await save();
  const { params } = await site.taskNamed('Indexed');
  expect(params.contentTypes.toSorted()).toEqual(['api::article.article', 'api::site.site']);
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
