import { contentManagerEn } from './content-manager.en';
import { jobsEn } from './jobs.en';
import { runOnceEn } from './run-once.en';
import { settingsEn } from './settings.en';
import { taskFormEn } from './task-form.en';
import { tasksEn } from './tasks.en';

/** Each message's id is `task-manager.` and its key here. */
export const en = {
  ...contentManagerEn,
  ...jobsEn,
  ...runOnceEn,
  ...settingsEn,
  ...taskFormEn,
  ...tasksEn,

  'plugin.name': 'Task Manager',
  'navigation.work': 'Work',
  'navigation.setup': 'Set-up',
  'navigation.back': 'Back',
  'request.failed': 'The request failed.',
  'dialog.close': 'Close',
  'dialog.cancel': 'Cancel',
  'picker.date': 'Choose date',
  'picker.time': 'Choose time',
  'picker.month': 'Month',
  'picker.year': 'Year',
  'value.true': 'Yes',
  'value.false': 'No',

  'list.actions': 'Actions',
  'list.failed': 'The list could not be loaded. {reason}',
  'list.loading': 'Loading…',
  'list.nothing': '–',
  'list.pair': '{first} · {second}',
  'list.number': '{count, number}{isCapped, select, true {+} other {}}',
  'list.refresh': 'Refresh',
  'list.search': 'Search',
  'filter.all': 'All',
  'filter.chosen': '{label}: {choice}',
  'filter.class': 'Class',
  'filter.status': 'Status',
  'site.label': 'Site',
  'site.global': 'Global',

  'state.waiting': 'Waiting',
  'state.running': 'Running',
  'state.succeeded': 'Succeeded',
  'state.failed': 'Failed',
  'state.cancelled': 'Cancelled',
  'state.skipped': 'Skipped',
  'state.held': 'Held',
  'state.disabled': 'Disabled',
  'state.active': 'Active',
  'state.paused': 'Paused',
  'state.noWorker': 'No worker',
} as const;
