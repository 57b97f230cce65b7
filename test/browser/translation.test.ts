import { beforeAll, expect, test, vi } from 'vitest';
import { en } from '../../admin/translations/en';
import { usePanel } from './panel';
import { classWording, disguise, pseudoLocale, wordingIn } from './pseudo-locale';

const { site, panel } = usePanel();

const OURS = 'main, nav[aria-label]:has(a[href*="task-manager/jobs"]), [role=dialog]';
const SERVER_SENTENCES = [
  'There is no such job, or its record was removed',
  'The queue "{queue}" is paused: resume it first',
  // It fits as well as the next, and would leave most of that sentence in English.
  'Too small: {rest}',
  'Too small: expected number to be >={minimum}',
  '"{line}" has {count} fields. Write five (minute, hour, day, month, weekday), such as "{example}", or six with seconds first.',
  'Line {line}: {title}',
  'Create',
];
/** Names and keys: the site's data, which no one translates. */
const DATA =
  /\w+::[\w.-]+|Europe\/Berlin|UTC|GMT|[\da-f-]{36}|\b(?:Article|article|createdAt|email)\b/g;
/** Strapi's own components write these in English, and take no other. */
const STRAPI = ['DD.MM.YYYY', `${disguise('Clear')} date`, `${disguise('Clear')} time`];

let names;

async function speak(locale, translations) {
  await panel.page.evaluate((items) => Object.assign(localStorage, items), {
    'strapi-admin-language': locale,
    'demo-translations': JSON.stringify({ [locale]: translations }),
  });
  await panel.open();
}

async function untranslated(selector = OURS) {
  const lines = await panel.page.locator(selector).evaluateAll(wordingIn);
  expect(lines.join('')).toMatch(/[а-я]/);
  const withoutData = (line) =>
    names.reduce((rest, name) => rest.replaceAll(name, ''), line.replace(DATA, ''));
  return [...new Set(lines)].filter(
    (line) => /[a-z]/i.test(withoutData(line)) && !STRAPI.includes(line),
  );
}

const say = (key) => disguise(en[key]);
const go = (screen) =>
  panel.link(say(`${screen}.title`), panel.page.getByLabel(say('plugin.name'))).click();

beforeAll(async () => {
  const schedules = {
    Офис: { cron: '*/15 9-17 1,L 1-3,7 1-5' },
    Раз: { at: '2099-03-01 09:00' },
    Ночь: { cron: '30 2 * * *' },
  };
  for (const [name, schedule] of Object.entries(schedules)) {
    await site.createTask({ name, schedule, timeZone: 'Europe/Berlin' });
  }
  const { queues, workers } = await site.request('GET', '/task-manager/capacity');
  const all = await site.request('GET', '/task-manager/tasks');
  const roles = await site.request('GET', '/task-manager/roles');
  const sites = await site.request('GET', '/task-manager/sites');
  const failing = await site.taskNamed('Check blog drafts');
  await site.request('POST', `/task-manager/tasks/${failing.documentId}/execute`);
  const { error } = await vi.waitUntil(
    async () => (await site.taskNamed(failing.name)).lastRun,
    15_000,
  );
  names = [...all, ...sites, ...roles, ...workers, ...queues].map(({ name }) => name);
  names.push(error, '0 7 * * mon');
});

test('a site gives some words in its language, and the rest stays English', async () => {
  await speak('de', {
    'task-manager.schedule.every.second':
      '{count, plural, one {jede Sekunde} other {alle # Sekunden}}',
    'task-manager.schedule.once': 'einmal, am {date} um {time}',
    'task-manager.schedule.on.weekdays': 'nur am {weekdays}',
    'task-manager.class.app::digest.description': 'Die <b>neuesten</b> {{Artikel}}',
  });
  await panel.see('Alle 10 Sekunden');
  await panel.see('Einmal, am 1. März 2099 um 09:00');
  await panel.see('At 07:00, nur am Montag');

  await panel.link('Task classes').click();
  await panel.see('Die <b>neuesten</b> {{Artikel}}');
  const classes = await site.request('GET', '/task-manager/classes');
  const notIcu = classes
    .flatMap((each) => [...classWording(each)])
    .filter(([, own]) => /[{<]/.test(own));
  expect(notIcu).not.toEqual([]);
  for (const [, own] of notIcu) await panel.see(own);
});

test('no wording on any screen escapes translation', async () => {
  const classes = await site.request('GET', '/task-manager/classes');
  await speak('ru', pseudoLocale(classes, SERVER_SENTENCES));
  const found = {};
  async function check(screen, ready, selector?) {
    await panel.see(ready);
    const lines = await untranslated(selector);
    if (lines.length > 0) found[screen] = lines;
  }

  await check('tasks', 'январь то март');

  await panel.link('Ночь').click();
  await check('task form', disguise('the clocks go forward'));
  await panel.button(say('form.addTrigger')).click();
  await panel.choose(say('field.kind'), say('kind.calendar'));
  await check('grid and trigger', disguise('At 09:00'));
  await panel.button(say('form.removeTrigger')).click();
  await panel.choose(say('field.kind'), say('kind.cron'));
  await panel.field('schedule.cron').fill('1 2 3');
  await check('faulty schedule', disguise('"1 2 3" has 3 fields'));
  await panel.field('schedule.cron').fill('30 2 * * *');
  await panel.field('params.limit').fill('0');
  await panel.button(say('form.save')).click();
  await check('faulty parameter', disguise('Too small: expected number to be >=1'));
  await panel.field('params.limit').fill('3');
  await panel.button(say('form.save')).click();

  await site.request('POST', '/task-manager/queues/default/pause');
  await panel.button(say('tasks.execute'), panel.row('Раз')).click();
  await panel.see(`${disguise('The queue')} "default" ${disguise('is paused')}`);
  await site.request('POST', '/task-manager/queues/default/resume');

  await go('overview');
  await panel.page.locator('.recharts-surface').nth(2).waitFor();
  await check('overview', say('timeline.now'));

  await go('classes');
  await check('classes', 'core::import');
  await panel.link(say('runOnce.open'), panel.card('core::import')).click();
  await check('run once', say('runOnce.none'));
  await panel.choose(disguise('Content type'), 'Article');
  const file = { name: 'файл', mimeType: 'text/csv', buffer: Buffer.from('title\nТ') };
  await panel.page.locator('[type=file]').setInputFiles(file);
  await panel.see(new RegExp(`^файл ${disguise('is uploaded')}$`));
  await panel.button(say('preview.open')).click();
  await check('preview', disguise('Line 2'));
  await panel.page.keyboard.press('Escape');

  await go('settings');
  await panel.button(say('roles.change')).first().click();
  await check('settings', say('roles.some'));
  await panel.page.keyboard.press('Escape');

  const { id } = await site.request('POST', '/task-manager/run-once', {
    taskClass: 'app::digest',
    site: 'blog',
  });
  await go('jobs');
  await panel.choose(say('job.state'), say('state.succeeded'));
  await panel.page
    .getByRole('button', { name: say('time.label') })
    .first()
    .click();
  await panel.page.locator(`a[href$="${id}"]`).waitFor();
  await check('jobs', say('time.hint'));
  await panel.page.keyboard.press('Escape');
  await panel.page.locator(`a[href$="${id}"]`).click();
  await panel.see(say('job.result'));
  // What the job itself wrote is data.
  names.push(
    ...(await panel.page.locator('section > div[tabindex="0"]:not([role=log])').allTextContents()),
    'Listed "A walk along the coast"',
  );
  await check('job', say('job.result'));

  await panel.open(`/jobs/${crypto.randomUUID()}`);
  await check('missing job', disguise('There is no such job'));

  await panel.page.goto(`${site.origin}/admin`);
  await check('widget', say('widget.next'), 'section:has(a[href*="task-manager"])');

  const { documentId } = await site.request(
    'POST',
    '/content-manager/collection-types/api::article.article',
    { title: 'Т' },
  );
  await site.request('PUT', '/task-manager/publishing/api::article.article', {
    documentIds: [documentId],
    publish: '2099-03-01T09:00:00Z',
  });
  await panel.page.goto(
    `${site.origin}/admin/content-manager/collection-types/api::article.article/${documentId}`,
  );
  await panel.button(say('publishing.change')).click();
  await check(
    'scheduled publishing',
    say('publishing.save'),
    `aside:has-text("${say('publishing.change')}"), [role=dialog]`,
  );

  expect(found).toEqual({});
  // Only the requests that were meant to be refused, and two that Strapi's edit view makes.
  panel.consoleErrors = panel.consoleErrors.filter((error) => !/status of 40[04] /.test(error));
});
