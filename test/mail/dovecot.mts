import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { freePort } from '../../scripts/free-port.mts';
import { eventually } from '../support/use-site.mts';

const PASSWORD = 'mailbox-password';

/** Dovecot on loopback, with TLS, for one test file. Any user name has a mailbox. */
export async function useDovecot() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'task-manager-dovecot-'));
  const ports = { imap: await freePort(), pop3: await freePort() };
  // Dovecot keeps root away from mail and logins.
  const user = userInfo().uid === 0 ? 'nobody' : userInfo().username;
  const id = (flag: string) => execFileSync('id', [flag, user], { encoding: 'utf8' }).trim();
  const [uid, gid] = [Number(id('-u')), Number(id('-g'))];
  const inFolder = { cwd: folder, stdio: 'ignore' } as const;

  const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test
    -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`;
  execFileSync('openssl', certificate.split(/\s+/), inFolder);
  const login = (protocol: keyof typeof ports) => `
    service ${protocol}-login {
      chroot =
      inet_listener ${protocol} {
        port = 0
      }
      inet_listener ${protocol}s {
        port = ${ports[protocol]}
      }
    }`;
  fs.writeFileSync(
    join(folder, 'dovecot.conf'),
    `protocols = imap pop3
    listen = 127.0.0.1
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    default_internal_user = ${user}
    default_internal_group = ${id('-gn')}
    default_login_user = ${user}
    first_valid_uid = 1
    auth_failure_delay = 0
    ssl_cert = <${folder}/cert.pem
    ssl_key = <${folder}/key.pem
    mail_location = maildir:${folder}/%n
    mail_fsync = never
    passdb {
      driver = static
      args = password=${PASSWORD}
    }
    userdb {
      driver = static
      args = uid=${uid} gid=${gid} home=${folder}/%n
    }
    service anvil {
      chroot =
      unix_listener anvil-auth-penalty {
        mode = 0
      }
    }
    ${login('imap')}
    ${login('pop3')}\n`,
  );
  for (const file of ['.', 'key.pem']) fs.chownSync(join(folder, file), uid, gid);

  const server = spawn('/usr/sbin/dovecot', ['-F', '-c', 'dovecot.conf'], {
    ...inFolder,
    stdio: ['ignore', 'ignore', 'inherit'],
    uid,
    gid,
  });
  await once(server, 'spawn');
  afterAll(async () => {
    if (server.kill()) await once(server, 'exit');
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  await eventually(async () => {
    const probe = connect(ports.imap, '127.0.0.1');
    await once(probe, 'connect');
    probe.destroy();
  });

  let delivered = 0;
  return {
    ports,
    /** The plugin's `mailbox` option. */
    settings: (protocol: keyof typeof ports) => ({
      address: 'replies@example.com',
      protocol,
      host: '127.0.0.1',
      port: ports[protocol],
      tls: { ca: fs.readFileSync(join(folder, 'cert.pem'), 'utf8') },
      password: PASSWORD,
      maxBytes: 200_000,
    }),
    /** As a mail server delivers into a Maildir. */
    deliver(mailbox: string, source: string | Buffer) {
      for (const part of ['', 'new', 'cur', 'tmp']) {
        fs.mkdirSync(join(folder, mailbox, part), { recursive: true });
        fs.chownSync(join(folder, mailbox, part), uid, gid);
      }
      fs.writeFileSync(join(folder, mailbox, 'new', `${1e9 + ++delivered}.test`), source);
    },
    count: (mailbox: string, subfolder = '') =>
      fs.globSync('{new,cur}/*', { cwd: join(folder, mailbox, subfolder) }).length,
    /** It keeps Dovecot's index, without which the next messages would get the same ids. */
    empty(mailbox: string) {
      const pattern = join(folder, mailbox, '{.,.Set aside}/{new,cur}/*');
      for (const file of fs.globSync(pattern)) fs.rmSync(file);
    },
  };
}
