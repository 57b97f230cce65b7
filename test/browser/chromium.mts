import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Browser, chromium } from 'playwright-core';

function findChromium(): string {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = process.env
    .PATH!.split(path.delimiter)
    .flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env.CHROMIUM_PATH ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error('Install Chromium, or set CHROMIUM_PATH to its executable.');
  return found;
}

/** It can reach no host but loopback. Aborting requests by a route would turn its cache off. */
export function launchChromium(): Promise<Browser> {
  const args = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  return chromium.launch({ executablePath: findChromium(), args });
}
