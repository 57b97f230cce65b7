import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { type ParsedMail, simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { afterAll, beforeEach, expect } from 'vitest';
import type { TestSite } from '../support/site.mts';
import { eventually } from '../support/use-site.mts';

export type Received = ParsedMail & { recipients: string[]; raw: string };

/** A reply code; `hang up` to close the connection; or a promise to wait for first. */
type Answer = number | 'hang up' | undefined | void | Promise<unknown>;

/** A real SMTP server on loopback, for one test file. It forgets everything between tests. */
export async function useSmtp(auth?: { user: string; pass: string }) {
  const fresh = () => ({
    /** What it accepted. */
    mails: [] as Received[],
    password: auth?.pass,
    onRecipient: (_address: string): Answer => undefined,
    onMail: (_mail: Received): Answer => undefined,
  });
  const smtp = {
    ...fresh(),
    port: 0,
    settings: () => ({
      from: 'Site <site@example.com>',
      smtp: { host: '127.0.0.1', port, ...(auth && { auth }) },
    }),
    recipients: () => smtp.mails.flatMap((mail) => mail.recipients).sort(),
    async received(count: number): Promise<Received[]> {
      await eventually(() => expect(smtp.mails).toHaveLength(count));
      return smtp.mails;
    },
  };

  async function answer(given: Answer, sessionId: string): Promise<void> {
    const code = await given;
    if (code === 'hang up') {
      for (const open of server.connections) if (open.id === sessionId) open._socket.destroy();
    }
    if (code) throw Object.assign(new Error('Not for you'), { responseCode: code });
  }

  const server = new SMTPServer({
    disabledCommands: auth ? ['STARTTLS'] : ['AUTH', 'STARTTLS'],
    onAuth: ({ username, password }, _session, done) =>
      password === smtp.password
        ? done(null, { user: username })
        : done(new Error('Wrong password')),
    disableReverseLookup: true,
    closeTimeout: 1,
    onRcptTo: ({ address }, session, done) =>
      void answer(smtp.onRecipient(address), session.id).then(() => done(), done),
    async onData(stream, session, done) {
      const raw = await buffer(stream);
      const recipients = session.envelope.rcptTo.map(({ address }) => address);
      const mail = { ...(await simpleParser(raw)), recipients, raw: raw.toString() };
      await answer(smtp.onMail(mail), session.id).then(() => {
        smtp.mails.push(mail);
        done();
      }, done);
    },
  });
  // Sites are killed in the middle of a connection.
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;

  beforeEach(() => void Object.assign(smtp, fresh()));
  afterAll(() => new Promise<void>((resolve) => server.close(resolve)));
  return Object.assign(smtp, { port });
}

/** Waits until a job has failed that often, and spares the test its backoff. */
export async function hurryRetry({ strapi, tasks }: TestSite, id: string, attempts = 1) {
  const job = await eventually(async () => {
    const found = await tasks.getJob(id);
    expect(found?.errors.length).toBe(attempts);
    return found!;
  });
  await strapi.db.getConnection('task_manager_queue').where({ id }).update({ run_at: 0 });
  return job;
}
