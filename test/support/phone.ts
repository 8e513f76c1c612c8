// Real Chromium at the size of a phone. One browser serves all the tests of a file.
import type { ExecutionContext } from 'ava';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { findProgram } from '../../scripts/setup/programs.js';
import { pairingLink } from '../../src/actions/phone/pair.ts';
import { issueToken } from '../../src/phone/tokens.ts';
import type { Home } from '../../src/record/home.ts';
import { listen, sampleHome } from './page.ts';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];
/** Chromium takes one such list, so this one stands in for Playwright's. */
const FEATURES_OFF = [
  // These would go online.
  ...['OptimizationHints', 'NetworkTimeServiceQuerying', 'AimEnabled', 'PreconnectToSearch'],
  ...['MediaRouter', 'Translate', 'LensOverlay', 'HttpsUpgrades'],
  // Playwright depends on these being off.
  ...['DestroyProfileOnBrowserClose', 'PaintHolding', 'AvoidUnnecessaryBeforeUnloadCheckSync'],
  // Each window would load its address bar as web pages, in processes of their own.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'InitialWebUI', 'PreloadTopChromeWebUI'],
  'SpareRendererForSitePerProcess',
];
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

let launched: Promise<Browser> | undefined;

export function browser() {
  launched ??= chromium.launch({
    executablePath: findProgram('chromium'),
    args: [...QUIET, '--disable-gpu', `--disable-features=${FEATURES_OFF}`],
  });
  return launched;
}

export async function closeBrowser() {
  await (await launched)?.close();
}

export class Phone {
  /** Script errors and breaches of the content security policy. */
  readonly faults: string[] = [];
  readonly requested: string[] = [];

  constructor(readonly page: Page) {
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on(
      'console',
      (line) => /Content Security/i.test(line.text()) && this.faults.push(line.text()),
    );
    page.on('request', (request) => this.requested.push(request.url()));
  }

  static async open(t: ExecutionContext, url: string, options: BrowserContextOptions = {}) {
    const context = await (await browser()).newContext({ ...PHONE, ...options });
    t.teardown(() => context.close());
    context.setDefaultTimeout(60_000);
    // Time runs as usual, and a test can skip ahead.
    await context.clock.install();
    const phone = new Phone(await context.newPage());
    await phone.page.goto(url);
    return phone;
  }

  static paired(t: ExecutionContext, home: Home, url: string, options?: BrowserContextOptions) {
    return Phone.open(t, pairingLink(url, issueToken(home, new Date())), options);
  }

  /** A card by its title, or the row that stands in for it. */
  card(title: string) {
    return this.page.getByRole('article', { name: title }).first();
  }

  get refusals() {
    return this.page.getByRole('region', { name: 'Not taken' });
  }

  /** Goes to a fragment without a reload, as a link in the page does. */
  async visit(fragment: string) {
    await this.page.evaluate(`location.hash = ${JSON.stringify(fragment)}`);
  }

  sees(text: string | RegExp) {
    return this.page.getByText(text).first().waitFor();
  }

  button(title: string, name: string | RegExp) {
    return this.card(title).getByRole('button', { name });
  }

  shows(title: string, text: string | RegExp) {
    return this.card(title).getByText(text).first().waitFor();
  }

  skipUndo() {
    return this.page.clock.fastForward(5000);
  }

  /** Taps an option, and lets the time to undo pass. */
  async answer(title: string, option: string | RegExp) {
    const button = await this.button(title, option).elementHandle();
    await this.button(title, option).tap();
    await button?.waitForElementState('hidden');
    await this.skipUndo();
  }
}

/** The sample home, on a phone that is paired with it. */
export async function withPhone(t: ExecutionContext, options?: BrowserContextOptions) {
  const world = await sampleHome(t);
  const server = await listen(t, world.home);
  const phone = await Phone.paired(t, world.home, server.url, options);
  await phone.card(FLAG).waitFor();
  return { ...world, server, phone, page: phone.page };
}

/** The title of D02 in the sample home. */
export const FLAG = 'What is the flag called?';
