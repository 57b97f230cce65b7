/**
 * The English of a schedule's words. In the panel each has the id `task-manager.schedule.` and its
 * key here. A pair is for a `count` of one and for any other, where a translation uses ICU's plural.
 */
export const WORDING = {
  clauses: '{first}, {second}',
  range: '{first} to {last}',
  once: 'once, on {date} at {time}',

  'every.second': ['every second', 'every {count} seconds'],
  'every.minute': ['every minute', 'every {count} minutes'],
  'every.hour': ['every hour', 'every {count} hours'],
  'every.day': ['every day', 'every {count} days'],
  'every.week': ['every week', 'every {count} weeks'],
  'every.month': ['every month', 'every {count} months'],

  'second.list': ['at {list} second past the minute', 'at {list} seconds past the minute'],
  'second.range': 'seconds {first} through {last} past the minute',
  'minute.list': ['at {list} minute past the hour', 'at {list} minutes past the hour'],
  'minute.range': 'minutes {first} through {last} past the hour',
  'minute.zero': 'on the hour',
  'time.list': 'at {list}',
  'time.range': '{first} through {last}',
  'time.between': 'between {first} and {last}',
  'time.from': 'from {list}',

  'day.list': ['day {list}', 'days {list}'],
  'day.odd': 'odd days',
  'day.even': 'even days',
  'day.L': 'the last day',
  'day.LW': 'the last weekday',
  'weekday.1': 'the first {weekday} of the month',
  'weekday.2': 'the second {weekday} of the month',
  'weekday.3': 'the third {weekday} of the month',
  'weekday.4': 'the fourth {weekday} of the month',
  'weekday.5': 'the fifth {weekday} of the month',
  'weekday.last': 'the last {weekday} of the month',
  'on.days': 'on {days} of the month',
  'on.either': 'on {days} of the month and also on {weekdays}',
  'on.both': 'on {days} of the month, only if it is {weekdays}',
  'on.weekdays': 'only on {weekdays}',
  'on.months': 'only in {months}',
} as const;
