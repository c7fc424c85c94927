import { defineConfig } from '@playwright/test';
import { onPath } from './support/programs.js';

export default defineConfig({
  testMatch: '*.spec.js',
  outputDir: process.env.PAGE_OUTPUT ?? '../../target/page',
  reporter: 'list',
  workers: 1,
  fullyParallel: true,
  forbidOnly: true,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      // The headless shell opens a context in a fraction of the time.
      executablePath:
        process.env.CHROMIUM ?? onPath('chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
  // A test runs on the desktop. With the tag @both it runs on the phone too, and with @phone only there.
  projects: [
    {
      name: 'desktop',
      testIgnore: 'browsers.spec.js',
      grepInvert: /@phone/,
      use: { viewport: { width: 1280, height: 860 } },
    },
    {
      name: 'phone',
      grep: /@both|@phone/,
      use: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
    },
    { name: 'browsers', testMatch: 'browsers.spec.js' },
  ],
});
