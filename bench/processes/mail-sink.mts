// An SMTP server on loopback that only counts who was mailed.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer } from 'smtp-server';
import { serve } from './remote.mts';

let mails = 0;
const recipients = new Set<string>();

const server = new SMTPServer({
  disabledCommands: ['AUTH', 'STARTTLS'],
  disableReverseLookup: true,
  onData(stream, { envelope }, done) {
    stream.resume().on('end', () => {
      mails++;
      for (const { address } of envelope.rcptTo) recipients.add(address);
      done();
    });
  },
});
// A cancelled send drops its connections.
server.on('error', () => {});

const calls = {
  async listen(): Promise<number> {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return (server.server.address() as AddressInfo).port;
  },
  /** Throws unless that many got one mail each since the last call. */
  verify(count: number): void {
    if (mails !== count || recipients.size !== count) {
      throw new Error(`${recipients.size} of ${count} recipients got ${mails} mails`);
    }
    mails = 0;
    recipients.clear();
  },
};
export type MailSink = typeof calls;
serve(calls);
