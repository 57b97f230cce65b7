import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { simpleParser } from 'mailparser';
import mustache from 'mustache';
import { SMTPServer } from 'smtp-server';

const KEPT_MAILS = 200;

const PAGE = `<!doctype html>
<html lang="en">
<title>The demo's mail</title>
<meta http-equiv="refresh" content="3">
<style>
  :root { color-scheme: light dark; font: 16px/1.5 system-ui }
  body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
  article { border-top: 1px solid #8886 }
  h2 { margin-bottom: 0; font-size: 1.1rem }
  pre { font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
</style>
<h1>The demo's mail</h1>
<p>It is caught here and goes no further. Publish an article to mail its subscribers.</p>
{{#mails}}
<article><h2>{{subject}}</h2><small>To {{to}}, at {{time}}</small><pre>{{text}}</pre></article>
{{/mails}}`;

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** An SMTP server on loopback, and a page that shows what it was given, newest first. */
export async function startMailCatcher(): Promise<{ smtpPort: number; url: string }> {
  let mails: object[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    onData(stream, { envelope }, done) {
      const to = envelope.rcptTo.map(({ address }) => address).join(', ');
      simpleParser(stream).then(({ subject, text }) => {
        const mail = { to, subject, text, time: new Date().toLocaleTimeString() };
        mails = [mail, ...mails].slice(0, KEPT_MAILS);
        done();
      }, done);
    },
  });
  // The site may go away in the middle of a connection.
  smtp.on('error', () => {});
  const page = createServer((_request, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(mustache.render(PAGE, { mails }));
  });
  return { smtpPort: await listen(smtp.server), url: `http://127.0.0.1:${await listen(page)}` };
}
