import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium.mts';
import { Site } from './site';

/** Strapi's admin panel in Chromium. */
export class Panel {
  consoleErrors = [];
  site;
  browser;
  page;

  constructor(site) {
    this.site = site;
  }

  async logIn({ email, password }) {
    this.browser ??= await launchChromium();
    await this.page?.context().close();
    const page = await this.browser.newPage({
      viewport: { width: 1440, height: 900 },
      locale: 'en-US',
      timezoneId: 'Europe/Berlin',
    });
    this.page = page;
    page.setDefaultTimeout(15_000);

    const isElsewhere = (url) => url.startsWith('http') && !url.startsWith(`${this.site.origin}/`);
    page.on('pageerror', (error) => this.consoleErrors.push(error.message));
    page.on('console', (message) => {
      const { url } = message.location();
      if (message.type() === 'error' && !isElsewhere(url)) {
        this.consoleErrors.push(`${message.text()} (${url})`);
      }
    });

    await page.goto(`${this.site.origin}/admin/auth/login`);
    await page.locator('[name=email]').fill(email);
    await page.locator('[name=password]').fill(password);
    await this.button('Login').click();
    await page.getByRole('navigation').getByRole('link', { name: 'Home' }).first().waitFor();
  }

  async open(subpath = '') {
    await this.page.goto(`${this.site.origin}/admin/plugins/task-manager${subpath}`);
    await this.page.getByRole('heading', { level: 1 }).waitFor();
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  row(text) {
    return this.page.locator('tbody tr').filter({ hasText: text });
  }

  async choose(label, option) {
    await this.page.getByRole('combobox', { name: new RegExp(`^${label}\\*?$`) }).click();
    await this.page.getByRole('option', { name: option, exact: true }).click();
  }

  see(text, within = this.page) {
    return within.getByText(text).first().waitFor();
  }

  link(name, within = this.page) {
    return within.getByRole('link', { name, exact: true });
  }

  card(title) {
    return this.page.getByRole('region', { name: title, exact: true });
  }

  field(name) {
    return this.page.locator(`[name="${name}"]`);
  }

  /** The first line of each row. */
  async names() {
    const rows = await this.page.locator('tbody tr').allInnerTexts();
    return rows.map((row) => row.trim().split('\n')[0]);
  }

  /** Clicks a button that asks first, and says yes. */
  async confirm(button) {
    await button.click();
    await this.button('Confirm').click();
  }

  /** The serious findings of axe-core in our part of the page. */
  async audit(ours = 'main, nav[aria-label="Task Manager"], [role=dialog], [role=alertdialog]') {
    // Colours are judged at rest: neither under the pointer nor fading in.
    await this.page.mouse.move(0, 0);
    await this.page.waitForFunction(() =>
      document.getAnimations().every((each) => each.playState !== 'running'),
    );
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate((selector) => window.axe.run(selector), ours);
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
  }
}

/** Gives a test file a running site and a logged-in panel. A console error fails its test. */
export function usePanel(start = (site) => site.start()) {
  const site = new Site();
  const panel = new Panel(site);

  beforeAll(async () => {
    await start(site);
    await panel.logIn(site.login);
  });
  afterEach(() => expect(panel.consoleErrors.splice(0)).toEqual([]));
  afterAll(async () => {
    await panel.browser?.close();
    await site.remove();
  });
  return { site, panel };
}
