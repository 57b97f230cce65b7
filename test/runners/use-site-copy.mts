import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, onTestFinished } from 'vitest';
import { freePort } from '../../scripts/free-port.mts';
import { plugin, siteEnvironment, type SiteOptions } from '../support/site.mts';
import { copySite, startProgram } from '../support/strapi-command.mts';
import { useSite } from '../support/use-site.mts';

/**
 * A site's folder with code and a `.env`, for starting real processes in; and, on the same
 * database, a site in this process that runs nothing, from which a test steers and looks on.
 */
export function useSiteCopy(config: NonNullable<SiteOptions['config']>) {
  const site = useSite({ listen: false, config: { ...config, runner: 'external' } });
  const trace = () => join(copy.folder, 'trace');
  const copy = {
    folder: '',
    url: '',
    /** The ids of the processes that have done this, once for each time. */
    traced: (what: 'start' | 'check' | 'cron' | 'listening'): number[] =>
      readFileSync(trace(), 'utf8')
        .split('\n')
        .filter((line) => line.startsWith(`${what} `))
        .map((line) => Number(line.split(' ')[1])),
    /** A file that a job can wait for. */
    gate() {
      const waitsFor = join(copy.folder, crypto.randomUUID());
      return { waitsFor, open: () => writeFileSync(waitsFor, '') };
    },
    /** With as little in its environment as system cron gives. */
    start(file: string, args: string[], { cwd = '/', env = {} } = {}) {
      const program = startProgram(file, args, { cwd, env: { PATH: process.env.PATH, ...env } });
      onTestFinished(() => void program.child.kill('SIGKILL'));
      return program;
    },
  };

  beforeAll(async () => {
    const port = await freePort();
    Object.assign(copy, { folder: copySite(), url: `http://127.0.0.1:${port}` });
    cpSync(join(import.meta.dirname, 'site-code.cjs'), join(copy.folder, 'src/index.js'));
    writeFileSync(trace(), '');
    const variables = Object.entries({
      ...siteEnvironment({ config, database: site.database }, port),
      TEST_TRACE: trace(),
      TEST_LOG: 'true',
    });
    const lines = variables.map(([name, value]) => `${name}='${value}'\n`);
    writeFileSync(join(copy.folder, '.env'), lines.join(''));

    const { z } = plugin;
    const params = z.looseObject({ token: z.string().meta({ secret: true }).optional() });
    const run = () => Promise.reject(new Error('This job ran in the process of the test.'));
    site.tasks.define({ name: 'app::work', params, run });
    site.tasks.define({ name: 'app::heavy', params, queue: 'heavy', run });
  });
  return { site, copy };
}
