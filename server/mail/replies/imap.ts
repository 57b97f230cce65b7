import { addAbortListener } from 'node:events';
import type { MailboxSettings } from '../settings';
import { type Inbox, SILENCE_MS } from './inbox';

export async function openImap(settings: MailboxSettings, signal: AbortSignal): Promise<Inbox> {
  const { host, port, tls, address, user = address, password, asideFolder } = settings;
  const { ImapFlow } = await import('imapflow');
  const client = new ImapFlow({
    host,
    port: port ?? (tls ? 993 : 143),
    secure: tls !== false,
    tls: typeof tls === 'object' ? tls : undefined,
    auth: { user, pass: password },
    socketTimeout: SILENCE_MS,
    disableAutoIdle: true,
    logger: false,
  });
  // The command that is under way fails too, and without a listener the process would end.
  client.on('error', () => {});
  using connection = new DisposableStack();
  connection.defer(() => client.close());
  connection.use(addAbortListener(signal, () => client.close()));

  await client.connect().catch((error) => {
    // Its own message is "Command failed".
    throw error.responseText ? new Error(error.responseText) : error;
  });
  const { exists, uidValidity } = await client.mailboxOpen('INBOX');
  const byUid = { uid: true };
  let folder: Promise<unknown> | undefined;
  const open = connection.move();

  return {
    async list() {
      const found = exists > 0 ? await client.fetchAll('1:*', { uid: true, size: true }) : [];
      return found.map(({ uid, size = 0 }) => ({
        uid: `${uidValidity} ${uid}`,
        number: String(uid),
        bytes: size,
      }));
    },
    async fetch({ number }) {
      const found = await client.fetchOne(number, { source: true }, byUid);
      return found ? found.source : undefined;
    },
    async remove({ number }) {
      if (await client.messageDelete(number, byUid)) return;
      throw new Error('The server did not delete a reply that has been posted.');
    },
    async moveAside({ number }) {
      // If that fails, so does the move.
      await (folder ??= client.mailboxCreate(asideFolder).catch(() => {}));
      return Boolean(await client.messageMove(number, asideFolder, byUid));
    },
    logOut: () => client.logout(),
    [Symbol.dispose]: () => open.dispose(),
  };
}
