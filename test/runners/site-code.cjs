// The src/index.js of the sites that tests start as processes of their own.
const { appendFileSync, existsSync } = require('node:fs');
const { setTimeout: sleep } = require('node:timers/promises');

const VERSION = 'first';

const trace = (what) => appendFileSync(process.env.TEST_TRACE, `${what} ${process.pid}\n`);

function defineClasses(strapi) {
  const { pluginFolder } = JSON.parse(process.env.TEST_SITE);
  const { taskManager, z } = require(`${pluginFolder}/dist/server`);
  const tasks = taskManager(strapi);

  async function run({ params, log, signal }) {
    trace('start');
    log(`Working with ${params.token}`);
    while (params.spins);
    while (params.waitsFor && !existsSync(params.waitsFor)) await sleep(20, null, { signal });
    if (params.note)
      await strapi.documents('api::note.note').create({ data: { text: params.note } });
    log.warn('Nearly done');
    if (params.fails) throw new Error('The oven is cold');
    return { pid: process.pid, version: VERSION };
  }
  const params = z.looseObject({ token: z.string().meta({ secret: true }).optional() });
  tasks.define({ name: 'app::work', params, maxAttempts: 1, run, check: () => 'Oven is warm' });
  tasks.define({ name: 'app::heavy', params, queue: 'heavy', backoff: () => 3_600_000, run });
  tasks.define({ name: 'app::optional', available: () => false, check: () => false, run });
  if (process.env.TEST_FAULTS) {
    tasks.define({ name: 'app::broken', check: () => Promise.reject(new Error('No flour')), run });
    tasks.define({ name: 'app::strict', params: z.object({ count: z.number() }), run });
  }
  return tasks;
}

module.exports = {
  register({ strapi }) {
    defineClasses(strapi).beforeCheck(() => trace('check'));
    strapi.config.set('server.cron', {
      enabled: true,
      tasks: {
        '* * * * * *': () => trace('cron'),
        nightly: { options: '0 3 * * *', task() {} },
        'after-boot': { options: new Date(Date.now() + 3_600_000), task() {} },
      },
    });
    strapi.server.httpServer.on('listening', () => trace('listening'));
  },
};
