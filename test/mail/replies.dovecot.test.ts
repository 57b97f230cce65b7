import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { Cluster } from '../support/instances.mts';
import { eventually, useSite } from '../support/use-site.mts';
import { useDovecot } from './dovecot.mts';
import { startRelay } from './relay.mts';
import { hurryRetry, useSmtp } from './smtp.mts';

const [ARTICLE, COMMENT] = ['api::article.article', 'api::comment.comment'];
const TARGET = {
  contentType: COMMENT,
  textField: 'text',
  documentField: 'article',
  emailField: 'email',
  nameField: 'author',
};
const smtp = await useSmtp();
const dovecot = await useDovecot();

const relays = {
  imap: await startRelay(dovecot.ports.imap),
  pop3: await startRelay(dovecot.ports.pop3),
};

describe.each(['imap', 'pop3'])('over %s', (protocol) => {
  const mailbox = { ...dovecot.settings(protocol), port: relays[protocol].port };
  const config = { intervalMs: 50, mail: smtp.settings(), mailbox };
  const site = useSite({ config });
  let article, replyAddress;

  async function publish(locale?) {
    smtp.mails.length = 0;
    const data = { title: 'Tides' };
    const entry = await site.strapi
      .documents(ARTICLE)
      .create({ data, locale, status: 'published' });
    return [entry, (await smtp.received(1))[0].replyTo.value[0].address];
  }

  function reply(body, headers = {}) {
    const all = {
      From: 'Ann Lee <ann@example.com>',
      To: replyAddress,
      Subject: 'Re: Tides',
      'Message-ID': `<${crypto.randomUUID()}@example.com>`,
      'Content-Type': 'text/plain; charset=utf-8',
      ...headers,
    };
    const head = Object.entries(all).map(([name, value]) => `${name}: ${value}\n`);
    const parts = [head.join(''), '\n', body, '\n'];
    dovecot.deliver('replies', Buffer.concat(parts.map((part) => Buffer.from(part))));
  }

  const enqueue = (target?) => site.tasks.enqueue('core::mailbox', { ...TARGET, ...target });
  const check = async (target?) => site.reaches((await enqueue(target)).id, 'succeeded');
  const comments = () =>
    site.strapi.documents(COMMENT).findMany({ populate: 'article', sort: 'id' });
  const texts = async () => (await comments()).map(({ text }) => text);
  function onReply(listener) {
    onTestFinished(site.strapi.eventHub.on('task-manager.mail.reply', listener));
  }

  beforeAll(async () => {
    await site.strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German' });
    await site.tasks.schedule({
      taskClass: 'core::notify',
      params: { to: 'Ann@example.com', subject: '{{entry.title}}', text: 'Read it' },
      triggers: [{ contentType: ARTICLE, events: ['publish'] }],
    });
    [article, replyAddress] = await publish();
  });
  beforeEach(async () => {
    dovecot.empty('replies');
    await site.strapi.db.query(COMMENT).deleteMany();
  });

  test('a publish is mailed, and the answer becomes a comment and an event', async () => {
    const [german, To] = await publish('de');
    expect(To.split('@')[0].length).toBeLessThanOrEqual(64);
    const events = [];
    onReply((event) => events.push(event));
    reply(
      'Lovely.\n.A dot first\n\n-- \nAnn\n\nOn Mon, 4 Jan 2027, Site <site@example.com> wrote:\n> Read it',
      { To: `Site <${To.toUpperCase()}>` },
    );

    expect((await check()).result).toEqual({ posted: 1 });
    const [comment] = await comments();
    expect(comment).toMatchObject({
      text: 'Lovely.\n.A dot first',
      author: 'Ann Lee',
      email: 'ann@example.com',
      article: { documentId: german.documentId, locale: 'de' },
    });
    expect(events).toMatchObject([
      {
        topic: { contentType: ARTICLE, documentId: german.documentId, locale: 'de' },
        entry: { contentType: COMMENT, documentId: comment.documentId },
        subject: 'Re: Tides',
      },
    ]);
    expect(dovecot.count('replies')).toBe(0);
    expect((await check()).result).toEqual({ posted: 0 });
  });

  test('HTML-only mail and other charsets read correctly', async () => {
    const html = `<div>Tom &amp; <b>Jürgen</b></div><br><div>On Mon, Jan 4, 2027 at 9:00 AM Site
      &lt;site@example.com&gt; wrote:</div><blockquote>Read it</blockquote>`;
    const type = (value) => ({ 'Content-Type': value });
    reply(html, type('text/html; charset=utf-8'));
    reply(
      `--b\nContent-Type: text/html; charset=utf-8\n\n${html}\n--b\nContent-Type: image/png\n\nPNG\n--b--`,
      type('multipart/related; boundary=b'),
    );
    reply(Buffer.from('Grüße', 'latin1'), {
      ...type('text/plain; charset=iso-8859-1'),
      From: '=?iso-8859-1?Q?=C4nn?= <ann@example.com>',
    });
    reply(Buffer.from('82b182f182c982bf82cd', 'hex'), type('text/plain; charset=Shift_JIS'));
    reply('8NLJ18XU', {
      ...type('text/plain; charset=koi8-r'),
      'Content-Transfer-Encoding': 'base64',
    });

    await check();
    expect(await texts()).toEqual([
      'Tom & Jürgen',
      'Tom & Jürgen',
      'Grüße',
      'こんにちは',
      'Привет',
    ]);
    expect((await comments())[2].author).toBe('Änn');
  });

  test('all that is no reply is counted once, kept, and blocks nothing', async () => {
    const [deleted, deletedAddress] = await publish();
    await site.strapi.documents(ARTICLE).delete({ documentId: deleted.documentId });
    reply('No such user', { From: 'MAILER-DAEMON@example.com' });
    reply('Undeliverable', { 'Return-Path': '<>' });
    reply('--b--', {
      'Content-Type': 'multipart/report;\n report-type=delivery-status; boundary=b',
    });
    reply('On holiday', { 'Auto-Submitted': 'auto-replied' });
    reply('Away', { Precedence: 'auto_reply' });
    reply('Unsigned', { To: 'replies@example.com' });
    reply('Forwarded to me', { From: 'eve@example.com' });
    reply('Other article', { To: deletedAddress.replace(deleted.documentId, article.documentId) });
    dovecot.deliver('replies', Buffer.from([255, 254, 1, 2, 10]));
    reply('Too much\n'.repeat(30_000));
    reply('> Only a quote');
    reply('Too late', { To: deletedAddress });
    reply('Longer than the field allows. '.repeat(100));
    reply('A real one', { 'Auto-Submitted': 'no' });

    const { result, log } = await check();
    expect(result).toEqual({
      posted: 1,
      bounce: 3,
      autoReply: 2,
      wronglySigned: 4,
      oversized: 1,
      unreadable: 1,
      refused: 2,
    });
    expect(log).toHaveLength(13);
    expect(await texts()).toEqual(['A real one']);
    const kept = [dovecot.count('replies'), dovecot.count('replies', '.Set aside')];
    expect(kept).toEqual(protocol === 'imap' ? [0, 13] : [13, 0]);
    expect((await check()).result).toEqual({ posted: 0 });
  });

  test('a reply that is delivered twice, or met by two checks at once, is posted once', async () => {
    for (const n of [1, 1, 2, 3]) reply(`Reply ${n}`, { 'Message-ID': `<twice-${n}@example.com>` });
    const jobs = await Promise.all([enqueue(), enqueue()]);
    await eventually(async () => {
      const states = await site.tasks.getStates(jobs.map(({ id }) => id));
      expect(states.filter(({ state, attempts }) => state === 'running' || !attempts)).toEqual([]);
    });
    // One may have lost the race, and would try again.
    for (const { id } of jobs) await site.tasks.cancel(id);
    await site.counted('core::mailbox', { waiting: 0, running: 0 });
    await check();
    expect((await texts()).sort()).toEqual(['Reply 1', 'Reply 2', 'Reply 3']);
  });

  test('a reply is remembered for 30 days, and no longer', async () => {
    const facts = () => site.strapi.db.getConnection('task_manager_facts');
    const marks = () => facts().where('name', 'like', 'reply:%');
    await marks().delete();
    const daysAgo = (days) => ({ name: `reply:${days}`, value: `${Date.now() - days * 864e5}` });
    await facts().insert([daysAgo(29), daysAgo(31)]);
    reply('New');
    await check();
    const names = await marks().pluck('name');
    expect([names.length, names.includes('reply:29')]).toEqual([2, true]);
  });

  test('a connection that breaks between the commit and the removal posts nothing twice', async () => {
    reply('Once');
    onReply(relays[protocol].cut);
    const { id } = await enqueue();
    await hurryRetry(site, id);
    expect((await site.reaches(id, 'succeeded')).result).toEqual({ posted: 1, duplicate: 1 });
    expect(await texts()).toEqual(['Once']);
    expect(dovecot.count('replies')).toBe(0);
  });

  test('a reply whose save breaks stays on the server, and the next one is posted', async () => {
    reply('Unlucky');
    reply('Lucky');
    const mend = site.strapi.db.lifecycles.subscribe({
      models: [COMMENT],
      afterCreate({ result }) {
        if (result.text === 'Unlucky') throw new Error('The database has gone');
      },
    });
    const { id } = await enqueue();
    await eventually(async () => expect((await site.tasks.getJob(id)).errors).toHaveLength(1));
    expect([await texts(), dovecot.count('replies')]).toEqual([['Lucky'], 1]);
    mend();
    await hurryRetry(site, id);
    await site.reaches(id, 'succeeded');
    expect(await texts()).toEqual(['Lucky', 'Unlucky']);
  });

  test('a process that is killed in the middle of a check loses and repeats nothing', async () => {
    const expected = Array.from({ length: 20 }, (_, n) => `Reply ${n}`);
    for (const text of expected) reply(text);
    await site.tasks.stop();
    const cluster = await Cluster.create({ ...config, leaseMs: 2000 }, site.database);
    onTestFinished(() => cluster.close());
    const { id } = await enqueue();
    const doomed = await cluster.start('doomed', { listen: false });
    // It stops inside the transaction of a reply, after its entry is written.
    await doomed.tasks.freezeAt('comments_article_lnk');
    await doomed.tasks.listen();
    await eventually(() => expect(cluster.traced('freezing')).toHaveLength(1));
    await doomed.end();

    await site.tasks.start();
    expect((await site.reaches(id, 'succeeded')).result).toEqual({ posted: 20 });
    expect(await texts()).toEqual(expected);
  });

  test.runIf(protocol === 'imap')('Markdown gets no HTML or link from a reply', async () => {
    reply('<img src=x> [a](javascript:b)');
    await check({ textField: 'markdown', documentField: 'about' });
    expect(await comments()).toMatchObject([
      { markdown: '&#60;img src=x> &#91;a&#93;(javascript:b)', about: article.documentId },
    ]);
  });

  test.runIf(protocol === 'imap')('a text that takes hours to parse is set aside', async () => {
    reply('2027 from <a> '.repeat(3000));
    reply('Quick');
    expect((await check()).result).toEqual({ posted: 1, unreadable: 1 });
  });
});
