import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Browser, chromium } from 'playwright-core';

function findChromium(): string {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = process.env.PATH!.split(path.delimiter).flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const found = process.env.CHROMIUM_PATH ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error('Install Chromium, or set CHROMIUM_PATH to its executable.');
  return found;
}

export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium() });
}
