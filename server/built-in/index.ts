import type { Core } from '@strapi/strapi';
import { runtimeOf } from '../service/runtime';

const ALWAYS = [
  'alert',
  'archive',
  'backup',
  'checksum',
  'command',
  'email',
  'expireddocs',
  'export',
  'http',
  'import',
  'indexingdocs',
  'notification',
  'notify',
  'orphans',
  'preview',
  'publish',
  'regenerate',
  'sitemail',
  'unpublish',
];

/** A worker must name its classes from the start, but loading them would slow every boot. */
export function defineCoreClasses(strapi: Core.Strapi): void {
  const { registry, settings } = runtimeOf(strapi);
  const names = settings.mailbox ? [...ALWAYS, 'mailbox'] : ALWAYS;
  registry.defineLater(
    names.map((name) => `core::${name}`),
    () => (require('./core-classes') as typeof import('./core-classes')).coreClasses(strapi),
  );
}
