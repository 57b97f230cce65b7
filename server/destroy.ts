import type { Core } from '@strapi/strapi';
import { closeMail } from './mail';
import { runtimeOf } from './service/runtime';

/** `strapi develop` waits for this at every reload. */
const RELOAD_GRACE_MS = 300;

export async function destroy({ strapi }: { strapi: Core.Strapi }): Promise<void> {
  const runtime = runtimeOf(strapi);
  if (!runtime.isConnected) return;
  const { shutdownMs } = runtime.settings;
  const reloads = strapi.config.get('autoReload');
  runtime.engine.crew.close();
  await runtime.runner.stop(reloads ? Math.min(shutdownMs, RELOAD_GRACE_MS) : shutdownMs);
  closeMail(strapi);
}
