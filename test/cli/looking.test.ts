import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, siteEnvironment } from '../support/site.mts';
import { copySite, STRAPI_TASKS } from '../support/strapi-command.mts';
import { NOW, useCommand } from './use-command.mts';

const { site, copy, start, command } = useCommand();
const bare = (...args) => copy.start(process.execPath, [STRAPI_TASKS, ...args]).ended;

async function scheduleThree() {
  const taskClass = 'app::work';
  const params = { token: 'hunter2', to: ['a@example.com'] };
  await site.tasks.schedule({ key: 'a', name: 'Due\nnow', taskClass, params, schedule: NOW });
  await site.tasks.schedule({ key: 'b', name: 'Disabled', taskClass, enabled: false });
  await site.tasks.schedule({
    key: 'c',
    name: 'Later',
    taskClass,
    site: 'shop',
    schedule: { cron: '0 7 1 1 *' },
    timeZone: 'Europe/Berlin',
  });
}

test('list is the default: it marks due and disabled tasks, and masks secrets', async () => {
  await scheduleThree();
  const { code, stdout, stderr } = await command();
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(/^- app::work +Disabled +never +On Execute +key=b$/),
    expect.stringMatching(/^\* app::work +Due now +\d{4}-\S+ +Once.* key=a$/),
    '      token: "••••••••"',
    '      to: ["a@example.com"]',
    expect.stringMatching(/^ {2}app::work +Later +\d{4}-01-01T07:00:00\+01:00 +At .* site=shop$/),
    '',
  ]);
});

test('a built TypeScript site is listed as JSON, for one site however that is typed', async () => {
  await scheduleThree();
  const folder = copySite();
  for (const part of ['config', 'src'])
    cpSync(join(folder, part), join(folder, 'out', part), { recursive: true });
  writeFileSync(join(folder, 'config/database.js'), 'throw new Error("This is the source")');
  writeFileSync(
    join(folder, 'tsconfig.json'),
    '{ /* Built */ "compilerOptions": { "outDir": "out" } }',
  );
  cpSync(join(copy.folder, '.env'), join(folder, '.env'));

  const { stdout } = await bare('--json', `--config=${folder}`, '--mode=LIST', '--site', ' Shop');
  expect(JSON.parse(stdout)).toMatchObject([{ key: 'c', due: false, site: 'shop' }]);

  renameSync(join(folder, 'out'), join(folder, 'gone'));
  expect(await bare('--config', folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not built'),
  });
});

test('dryrun names what run would start, and changes nothing', async () => {
  await scheduleThree();
  const { tasks } = site;
  const missed = { at: new Date(Date.now() - 3_600_000) };
  await tasks.schedule({
    name: 'Missed',
    taskClass: 'app::work',
    schedule: missed,
    missed: 'skip',
  });
  await tasks.enqueueMany('app::work', [{}, {}]);
  await tasks.enqueue('app::work', {}, { runAt: Date.now() + 3_600_000 });
  await tasks.enqueue('app::heavy');
  await tasks.pause('heavy');
  const state = async () => [await tasks.listTasks(), await tasks.listJobs(), copy.traced('check')];
  const before = await state();

  expect(await command('--mode', 'dryrun')).toEqual({
    code: 0,
    stdout: 'app::work  Due now\napp::work  2 waiting jobs in default\n',
    stderr: '',
  });
  expect(await state()).toEqual(before);
});

test('check passes a site whose only gap is a class that is not configured', async () => {
  await scheduleThree();
  const { code, stdout } = await command('check');
  expect(stdout).toMatch(/^app::work +ok +Oven is warm$/m);
  expect(stdout).toMatch(/^app::optional +not configured$/m);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.not.stringContaining('fault') });
});

test('check fails on a broken class, a class that is gone and parameters that no longer fit', async () => {
  for (const name of ['app::gone', 'app::strict']) {
    site.tasks.define({ name, run() {} });
    await site.tasks.schedule({ key: name, taskClass: name, params: { count: 'three' } });
  }
  const { code, stdout } = await start(['check', '--json'], { TEST_FAULTS: 'true' }).ended;
  const { ok, classes, tasks } = JSON.parse(stdout);
  expect({ code, ok }).toEqual({ code: 1, ok: false });
  expect(classes.filter(({ status }) => status === 'fault')).toEqual([
    { name: 'app::broken', status: 'fault', message: 'No flour' },
  ]);
  expect(tasks).toMatchObject([
    { key: 'app::gone', message: 'Its class "app::gone" is not defined.' },
    { key: 'app::strict', message: expect.stringContaining('params.count') },
  ]);
});

test('code that lacks a content type is refused, and drops no table', async () => {
  const records = site.strapi.db.query('api::record.record');
  await records.create({ data: {} });
  const [record, away] = [join(copy.folder, 'src/api/record'), join(copy.folder, 'record')];
  renameSync(record, away);
  onTestFinished(() => renameSync(away, record));

  expect(await command('run')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Start the site with this code first'),
  });
  expect(await records.count()).toBe(1);
});

test('--help and --version need no site', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await bare('--version')).toMatchObject({ code: 0, stdout: `${version}\n` });
  expect(await bare('--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('dryrun'),
  });
});

test.each([
  [['rnu'], 'there is no mode "rnu": use one of list, run'],
  [['--mode=execute'], "missing required argument 'key'"],
  [['run', '--sight', 'shop'], "unknown option '--sight'"],
  [['work', '--queue', 'a/b'], '--queue.0: Use 1 to 100 letters'],
  [['--config', '/no/such/folder'], '/no/such/folder is not a Strapi site'],
])('%j is refused with the reason', async (args, reason) => {
  expect(await bare(...args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

test('a command leaves the zone and the dates of adopted cron entries to the site', async () => {
  const stored = { nightly: { cron: '0 2 * * *' }, 'after-boot': NOW };
  for (const [name, schedule] of Object.entries(stored)) {
    const key = `cron::${name}`;
    site.tasks.define({ name: key, run() {} });
    await site.tasks.schedule({ key, taskClass: key, schedule, timeZone: 'Europe/Berlin' });
  }
  const afterBoot = await site.tasks.getTask('cron::after-boot');
  const environment = siteEnvironment({ config: { adoptCron: true }, database: site.database }, 0);
  expect((await start(['list'], { ...environment, TZ: 'Asia/Tokyo' }).ended).code).toBe(0);

  expect(await site.tasks.getTask('cron::nightly')).toMatchObject({
    schedule: { cron: '0 3 * * *' },
    timeZone: 'Europe/Berlin',
  });
  expect((await site.tasks.getTask('cron::after-boot')).nextRunAt).toEqual(afterBoot.nextRunAt);
});
