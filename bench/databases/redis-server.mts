import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '../../scripts/free-port.mts';
import { program } from '../../test/support/servers.mts';

export interface RedisServer {
  port: number;
  remove(): Promise<void>;
}

/** `durable` syncs every write before it answers, as the SQL servers do. */
export async function startRedis(folder: string, durable: boolean): Promise<RedisServer> {
  const port = await freePort();
  const settings = ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder];
  if (durable) settings.push('--appendonly', 'yes', '--appendfsync', 'always');
  const server = spawn(program('redis-server'), settings, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');

  let output = '';
  await new Promise<void>((resolve, reject) => {
    server.stdout.on('data', (chunk) => {
      output += chunk;
      if (output.includes('Ready to accept connections')) resolve();
    });
    exited.then(() => reject(new Error(`redis-server ended: ${output}`)), reject);
  });
  return {
    port,
    async remove() {
      server.kill('SIGKILL');
      await exited;
    },
  };
}
