import type { Core } from '@strapi/strapi';
import { type Runner, type Runtime, runtimeOf } from '../service/runtime';
import { ProcessRunner } from './process/process-runner';
import { notePulse } from './pulse';
import { RequestRunner } from './request-runner';
import { Timer } from './timer';

export function registerRunners(strapi: Core.Strapi): void {
  const runtime = runtimeOf(strapi);
  runtime.runner = createRunner(strapi, runtime);
  notePulse(runtime);
}

function createRunner(strapi: Core.Strapi, runtime: Runtime): Runner {
  const { dirs } = strapi;
  switch (runtime.settings.runner) {
    case 'request':
      return new RequestRunner(runtime, strapi);
    case 'process':
      return new ProcessRunner(runtime, { appDir: dirs.app.root, distDir: dirs.dist.root });
    // An external runner's timer waits for a call to `start`.
    case 'external':
    case 'timer':
      return new Timer(runtime);
  }
}
