import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** Resolves to the port if it is free on 127.0.0.1, or to any free one for 0. Else it rejects. */
export async function freePort(wanted = 0): Promise<number> {
  const probe = createServer().listen(wanted, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
