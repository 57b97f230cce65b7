import { describe, expect, onTestFinished, test } from 'vitest';
import { bootSite } from '../support/site.mts';
import { useDovecot } from './dovecot.mts';

const dovecot = await useDovecot();
const TARGET = { contentType: 'api::comment.comment', textField: 'text', documentField: 'article' };

describe.each(['imap', 'pop3'])('a login over %s', (protocol) => {
  test.each([
    ['an unknown certificate', { tls: undefined }, /self.signed certificate/],
    ['a wrong password', { password: 'wrong' }, /Authentication failed/],
  ])('fails with %s, and says so', async (_, change, message) => {
    const site = await bootSite({
      config: { mailbox: { ...dovecot.settings(protocol), ...change } },
    });
    onTestFinished(site.close);
    await expect(site.tasks.runClass('core::mailbox', TARGET)).rejects.toThrow(message);
    const { registry } = site.strapi.plugin('task-manager').service('runtime');
    await expect(registry.get('core::mailbox').check()).rejects.toThrow(message);
  });
});
