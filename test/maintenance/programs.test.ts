import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runtimeOf } from '../../server/service/runtime.ts';
import { superAdmin } from '../http/callers';
import { createDatabase } from '../support/databases.mts';
import { bootSite } from '../support/site.mts';
import { runStrapiCommand } from '../support/strapi-command.mts';
import { eventually, useSite } from '../support/use-site.mts';
import { emptyLibrary, ended, PAGE, runJob, scratchFolder, upload } from './site';

const folder = join(scratchFolder(), 'backups');
const commands = {
  node: { program: process.execPath, args: ['-e'], env: { GREETING: 'hello' } },
  echo: 'echo',
  gone: './no-such-program',
};
const site = useSite({ config: { intervalMs: 50, commands, backups: { folder } } });

const script = (code, more = {}) => ({ program: 'node', args: [code], ...more });
const lines = ({ log }) => log.map(({ message }) => message);
const classNamed = (name) => runtimeOf(site.strapi).registry.get(name);

/** A process that has ended stays listed until its parent, or init, has noted that. */
const isRunning = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

describe('core::command', () => {
  test('arguments reach the program as they are', async () => {
    const args = ['$HOME; touch x', '*', '`id`', '%s'];
    const job = await runJob(site, 'core::command', { program: 'echo', args });
    expect(job.result).toEqual({ exitCode: 0 });
    expect(lines(job)).toEqual([args.join(' ')]);
  });

  test('only listed programs are offered and accepted', async () => {
    const { paramsSchema } = (await site.tasks.listClasses()).find(
      ({ name }) => name === 'core::command',
    );
    expect(paramsSchema.properties.program.enum).toEqual(['node', 'echo', 'gone']);
    for (const program of ['ls', process.execPath, 'constructor']) {
      await expect(site.tasks.enqueue('core::command', { program })).rejects.toThrow(
        /lists: node, echo/,
      );
    }
  });

  test("its environment has what is configured, and none of the site's", async () => {
    const job = await runJob(
      site,
      'core::command',
      script('console.log(Object.keys(process.env).join())'),
    );
    const names = lines(job)[0].split(',');
    expect(names).toEqual(expect.arrayContaining(['PATH', 'GREETING']));
    expect(process.env.TEST_SITE).toContain('test-encryption-key');
    expect(names).not.toContain('TEST_SITE');
  });

  test('a non-zero exit fails the job at its only attempt, with the last error line', async () => {
    const code =
      'console.log("\\x1b[32mstarting"); console.error("disk full"); process.exitCode = 3';
    const job = await runJob(site, 'core::command', script(code));
    expect(job).toMatchObject({
      state: 'failed',
      attempts: 1,
      error: { message: 'node exited with 3: disk full' },
    });
    expect(job.log).toContainEqual(expect.objectContaining({ level: 'info', message: 'starting' }));
    expect(job.log).toContainEqual(
      expect.objectContaining({ level: 'warn', message: 'disk full' }),
    );
  });

  test('a flood of output without line breaks keeps its end', async () => {
    const job = await runJob(site, 'core::command', script('console.log("x".repeat(2e7) + "end")'));
    expect(lines(job).at(-1)).toBe('end');
    expect(JSON.stringify(job.log).length).toBeLessThan(1e6);
  });

  test('a program that is not there fails its job and the check', async () => {
    expect((await runJob(site, 'core::command', { program: 'gone' })).error.message).toMatch(
      /^gone could not start.*ENOENT/,
    );
    await expect(classNamed('core::command').check()).rejects.toThrow(
      /^commands.gone: .* is not there/,
    );
  });

  test('a timeout fails the job', async () => {
    const job = await runJob(
      site,
      'core::command',
      script('setInterval(() => {}, 1e3)', { timeoutSeconds: 0.2 }),
    );
    expect(job.error.message).toBe('node timed out after 0.2 s');
  });

  test.runIf(process.platform === 'linux')(
    'a cancel ends children that ignore it or have left the group',
    async () => {
      const pids = join(scratchFolder(), 'pids');
      const stubborn = `process.on('SIGTERM', () => {}); fs.appendFileSync(${JSON.stringify(pids)}, process.pid + '\\n'); setInterval(() => {}, 1e3)`;
      const spawning = `for (const detached of [true, false]) child_process.spawn(process.execPath, ['-e', ${JSON.stringify(stubborn)}], { detached, stdio: 'ignore' })`;
      const { id } = await site.tasks.enqueue('core::command', script(spawning));
      const started = () => readFileSync(pids, 'utf8').trim().split('\n');
      await eventually(() => expect(started().filter(isRunning)).toHaveLength(2));
      await site.tasks.cancel(id);
      expect((await ended(site.tasks, id)).state).toBe('cancelled');
      await eventually(() => expect(started().filter(isRunning)).toEqual([]));
    },
  );
});

describe('core::backup', () => {
  const KEY = 'a key that --nobody may see';
  const old = (day, series = 'once') => `backup-2020-01-0${day}T00-00-00-000Z-${series}.tar.gz`;
  const EARLIER = [old(1), old(2), old(3), old(1, 'othertask'), 'notes.txt'];

  const processList = () => execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' });

  test('its check makes no folder', async () => {
    await classNamed('core::backup').check();
    expect(existsSync(folder)).toBe(false);
  });

  test('a failed or cancelled backup removes no old one, and leaves nothing', async () => {
    mkdirSync(folder);
    for (const name of EARLIER) writeFileSync(join(folder, name), 'old');
    const { TEST_SITE } = process.env;
    process.env.TEST_SITE = 'not its configuration';
    await expect(site.tasks.runClass('core::backup', { keep: 1 })).rejects.toThrow(
      /^strapi export exited with 1/,
    );
    process.env.TEST_SITE = TEST_SITE;
    const signal = AbortSignal.timeout(200);
    await expect(site.tasks.runClass('core::backup', { keep: 1 }, { signal })).rejects.toThrow(
      /timeout/,
    );
    expect(readdirSync(folder).sort()).toEqual(EARLIER.toSorted());
  });

  test('a folder that the site serves is refused', async () => {
    const { BackupFolder } = await import('../../server/task-classes/backup/folder.ts');
    for (const path of ['public/uploads', 'public/new/backups']) {
      await expect(BackupFolder.open(site.strapi, path)).rejects.toThrow(/anyone could download/);
    }
    expect(existsSync(join(site.strapi.dirs.static.public, 'new'))).toBe(false);
  });

  test(
    'an encrypted backup replaces the oldest, and restores into an empty site, with its schedules',
    { timeout: 180_000 },
    async () => {
      const cover = await upload(site, 'cover.txt', 'The cover');
      const data = {
        title: 'Grüße',
        cover: cover.id,
        sections: [{ __component: 'parts.figure', caption: 'A' }],
      };
      await site.strapi.documents(PAGE).create({ data, status: 'published' });
      const content = async ({ strapi }) => {
        const pages = await strapi.documents(PAGE).findMany({ status: 'published', populate: '*' });
        return pages.map((page) => [
          page.documentId,
          page.title,
          page.cover.hash,
          page.sections[0].caption,
        ]);
      };
      const before = await content(site);
      const { documentId } = await site.strapi.documents(PAGE).create({ data: { title: 'Later' } });
      const publish = new Date(Date.now() + 86_400_000).toISOString();
      const admin = await superAdmin(site);
      await admin('PUT', `publishing/${PAGE}`, { documentIds: [documentId], publish });

      const { id } = await site.tasks.enqueue('core::backup', { keep: 2, key: KEY });
      await eventually(() => expect(processList()).toContain('export-main'));
      expect(processList()).not.toContain(KEY);
      const job = await ended(site.tasks, id);
      expect(job).toMatchObject({
        error: null,
        progress: { done: 5 },
        result: { removed: [old(2), old(1)] },
      });
      expect(JSON.stringify(job)).not.toContain(KEY);
      const { file } = job.result;
      expect(readdirSync(folder).sort()).toEqual([
        old(1, 'othertask'),
        old(3),
        basename(file),
        'notes.txt',
      ]);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      await emptyLibrary(site);

      const database = await createDatabase();
      await runStrapiCommand(['import', '--force', '--file', file, '--key', KEY], { database });
      await site.close();
      Object.assign(site, await bootSite({ database, listen: true }));
      expect(await content(site)).toEqual(before);

      const restored = await superAdmin(site);
      const { data: shown } = await restored('GET', `publishing/${PAGE}?documentIds=${documentId}`);
      expect(shown.schedules).toMatchObject([{ at: publish, state: 'scheduled' }]);
      const [task] = (await site.tasks.listTasks()).results;
      expect(task.nextRunAt).toEqual(new Date(publish));
      await site.reaches((await site.tasks.execute(task.documentId)).id, 'succeeded');
      expect(await site.strapi.documents(PAGE).count({ status: 'published' })).toBe(2);
    },
  );
});
