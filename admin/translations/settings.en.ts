export const settingsEn = {
  'settings.title': 'Settings',
  'settings.subtitle': 'They apply on every instance, without a restart',
  'settings.saved': 'The settings were saved',
  'settings.configured': 'If empty: {value, number}, from the site’s configuration',
  'settings.checks': 'Checks',
  'settings.checksHint':
    'How often to look for work that is due. The timer also wakes exactly when a task is.',
  'settings.intervalMs': 'Check interval in milliseconds',
  'settings.retention': 'Retention',
  'settings.retentionHint':
    'Records of jobs beyond these limits are removed for good. They stay counted in the charts.',
  'settings.successDays': 'Days to keep jobs that did not fail',
  'settings.maxSuccesses': 'Most jobs to keep that did not fail',
  'settings.failureDays': 'Days to keep failed jobs',

  'feed.title': 'Activity feed',
  'feed.hint':
    'An Atom feed of recent runs and failures. Whoever has its URL can read it, and fetching it runs what is due.',
  'feed.url': 'Feed URL',
  'feed.create': 'Create feed URL',
  'feed.created': 'The feed is on',
  'feed.copy': 'Copy',
  'feed.copied': 'The URL was copied',
  'feed.revoke': 'Revoke',
  'feed.confirmRevoke': 'Revoke the feed URL? It stops working at once, for every site.',
  'feed.revoked': 'The feed URL was revoked',

  'roles.title': 'Roles and their sites',
  'roles.hint':
    'A role that is limited to some sites sees and touches no other site’s tasks and jobs, nor Global ones.',
  'roles.role': 'Role',
  'roles.sites': 'Sites',
  'roles.sitesOf': 'Sites of {name}',
  'roles.all': 'All sites and Global',
  'roles.some': 'Only these sites',
  'roles.none': 'No site',
  'roles.noSites': 'No sites are configured.',
  'roles.noAccess': 'Has no Task Manager permission',
  'roles.change': 'Change',
  'roles.saved': 'The sites of {name} were saved',
} as const;
