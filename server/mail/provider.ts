import { AsyncLocalStorage } from 'node:async_hooks';
import type { Core } from '@strapi/strapi';

export type ProviderMessage = Record<string, unknown>;
type Send = (message: ProviderMessage) => Promise<unknown>;

/** Set while a worker sends, so that it is not queued again, whoever else wraps the provider. */
const isWorker = new AsyncLocalStorage<true>();

const emailPlugin = (strapi: Core.Strapi): { provider?: { send: Send } } =>
  strapi.plugin('email') as object;

/** Sends through the site's own e-mail provider, now. */
export function sendThroughProvider(strapi: Core.Strapi, message: object): Promise<unknown> {
  return isWorker.run(true, () => emailPlugin(strapi).provider!.send({ ...message }));
}

/**
 * Puts `divert` before the provider. The e-mail service is no place for that: its methods do not
 * call each other, and some plugins go to the provider themselves.
 */
export function divertProvider(
  strapi: Core.Strapi,
  divert: (message: ProviderMessage, sendNow: Send) => Promise<unknown>,
): void {
  let current: { send: Send } | undefined;
  // The e-mail plugin sets it in its bootstrap.
  Object.defineProperty(emailPlugin(strapi), 'provider', {
    get: () => current,
    set(provider: { send: Send }) {
      const send = provider.send.bind(provider);
      const sendNow: Send = (message) => isWorker.run(true, send, message);
      provider.send = (message) => (isWorker.getStore() ? send(message) : divert(message, sendNow));
      current = provider;
    },
  });
}
