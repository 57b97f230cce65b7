// The worker process of `runner: 'process'`.
import { Worker } from 'node:worker_threads';
import { runtimeOf } from '../../service/runtime';
import { awaitAftermath } from '../aftermath';
import { bootHeadless, createHeadless } from '../headless-site';
import { Timer } from '../timer';
import type { Answer, Order } from './orders';

const [appDir, distDir, parentPid] = process.argv.slice(2) as [string, string, string];

/** Undefined during the boot, when there is nothing to wind down. */
let site: { leave(graceMs?: number): Promise<void>; hear(topics: string[]): void } | undefined;

const answer = (message: Answer): void => void process.send!(message, () => {});
const leave = (graceMs?: number): void => void (site ? site.leave(graceMs) : process.exit());

new Worker(require.resolve('./watchdog'), { workerData: Number(parentPid) }).unref();
process.on('disconnect', () => leave(0));
process.on('message', (order: Order) => {
  if (order.kind === 'notice') return site?.hear(order.topics);
  if (order.kind === 'stop') return leave(order.graceMs);
  answer('heard');
  leave();
});

async function main(): Promise<void> {
  const strapi = createHeadless({ appDir, distDir });
  const timer = await bootHeadless(strapi, (runtime) => new Timer(runtime));
  const { engine, settings } = runtimeOf(strapi);
  let closing: Promise<void> | undefined;
  site = {
    hear: (topics) => engine.around.signals.receive(['parent', ...topics].join(' ')),
    async leave(graceMs) {
      if (graceMs === undefined) await timer.retire().then(() => awaitAftermath(strapi));
      else await timer.stop(graceMs);
      await (closing ??= strapi.destroy());
      process.exit();
    },
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => leave(settings.shutdownMs));
  await timer.start();
  answer('ready');
}

main().catch((error) => {
  console.error('[task-manager] The worker process could not start:', error);
  process.exit(1);
});
