import { once } from 'node:events';
import type { Invocation, Outcome } from '../invocation';

export async function work({ runtime, options, signal }: Invocation): Promise<Outcome> {
  await runtime.runner.start();
  const queues = options.queue?.join(', ') ?? 'all queues';
  runtime.engine.around.logger.info(`Working on ${queues}.`);
  if (!signal.aborted) await once(signal, 'abort');
  return {};
}
