import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Below the ports that the system hands out itself, so that it stays free until it is used. */
const [FIRST, LAST] = [11_000, 32_000];

/** Resolves to the port if it is free on 127.0.0.1, or to any free one for 0. Else it rejects. */
export async function freePort(wanted = 0): Promise<number> {
  const port = wanted || randomInt(FIRST, LAST);
  const probe = createServer().listen(port, '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch (error) {
    if (!wanted && (error as { code?: string }).code === 'EADDRINUSE') return freePort();
    throw error;
  }
  await once(probe.close(), 'close');
  return port;
}
