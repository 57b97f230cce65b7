import { addAbortListener } from 'node:events';
import { isIP } from 'node:net';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { MailboxSettings } from '../settings';
import { type Inbox, SILENCE_MS } from './inbox';

/**
 * It uses the library's bare commands. Its named ones decode a message as UTF-8, and reconnect in
 * silence, after which a number could delete another message.
 */
export async function openPop3(settings: MailboxSettings, signal: AbortSignal): Promise<Inbox> {
  const { host, port, tls, address, user = address, password } = settings;
  const { default: Pop3 } = await import('node-pop3');
  const client = new Pop3({
    host,
    port,
    user,
    password,
    tls: tls !== false,
    tlsOptions: { servername: isIP(host) ? undefined : host, ...Object(tls) },
    timeout: SILENCE_MS,
  });
  // A command would wait for ever on a connection that has closed.
  let interrupt = (_error: Error): void => {};
  client.on('warn', (cause: Error) => {
    // Not at once: the answer to QUIT comes together with the end.
    setImmediate(() => interrupt(new Error(`The POP3 connection broke (${cause.message}).`)));
  });
  const unlessBroken = <Result>(work: Promise<Result>): Promise<Result> =>
    new Promise((resolve, reject) => {
      interrupt = reject;
      work.then(resolve, reject);
    });
  async function command(...words: string[]): Promise<string> {
    const [, lines] = await unlessBroken(client.command(...words));
    // One character for each byte, whatever the message's charset.
    return lines ? (await unlessBroken(buffer(lines as Readable))).toString('latin1') : '';
  }
  async function table(name: string): Promise<Map<string, string>> {
    return new Map(Pop3.listify(await command(name)) as [string, string][]);
  }

  using connection = new DisposableStack();
  const hangUp = (): unknown => client._socket?.destroy();
  connection.defer(hangUp);
  connection.use(addAbortListener(signal, hangUp));
  await client.connect();
  await command('USER', user);
  await command('PASS', password);
  const open = connection.move();

  return {
    async list() {
      const [sizes, uids] = [await table('LIST'), await table('UIDL')];
      return [...uids].map(([number, uid]) => ({ uid, number, bytes: Number(sizes.get(number)) }));
    },
    async fetch({ number }) {
      // The server doubles a dot at the start of a line.
      return Buffer.from((await command('RETR', number)).replaceAll('\r\n.', '\r\n'), 'latin1');
    },
    remove: async ({ number }) => void (await command('DELE', number)),
    logOut: async () => void (await command('QUIT')),
    [Symbol.dispose]: () => open.dispose(),
  };
}
