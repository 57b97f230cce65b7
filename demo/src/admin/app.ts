export default {
  // Both would make the browser call other hosts.
  config: { notifications: { releases: false }, tutorials: false },
};
