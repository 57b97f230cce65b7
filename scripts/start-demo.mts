import path from 'node:path';
import { buildDemo, demo } from './build-demo.mts';
import { freePort } from './free-port.mts';
import { startMailCatcher } from './mail-catcher.mts';
import { ensureSecrets } from './secrets.mts';
import { spawnStrapi, waitUntilUp } from './strapi-command.mts';

const wantedPort = Number(process.env.PORT ?? 1337);
const port = await freePort(wantedPort).catch((error: Error) => {
  console.error(`${error.message}\nChoose another port, as in: PORT=1338 npm start`);
  process.exit(1);
});
const origin = `http://127.0.0.1:${port}`;

const { email, password } = ensureSecrets(path.join(demo, '.env'));
await buildDemo();
const catcher = await startMailCatcher();

// In a process group of its own, Strapi gets Ctrl+C once, from here, and not twice.
const server = spawnStrapi(demo, ['start'], {
  stdio: ['ignore', 'inherit', 'inherit'],
  detached: process.platform !== 'win32',
  env: { PORT: String(port), MAIL_CATCHER_PORT: String(catcher.smtpPort) },
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => server.killed || server.kill('SIGTERM'));
}
server.on('exit', (code) => process.exit(code ?? 1));

if (await waitUntilUp(server, origin)) {
  console.log(`
The demo is running. Stop it with Ctrl+C.

  Open      ${origin}/admin/plugins/task-manager
  Email     ${email}
  Password  ${password}
  Its mail  ${catcher.url}
`);
}
