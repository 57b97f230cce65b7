// Read from the browser, so that a translation can be tried without a new build.
const translations: object = JSON.parse(localStorage.getItem('demo-translations') ?? '{}');

export default {
  config: {
    locales: Object.keys(translations),
    translations,
    // Both would make the browser call other hosts.
    notifications: { releases: false },
    tutorials: false,
  },
};
