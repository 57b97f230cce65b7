const root = '/plugins/task-manager';

export const paths = {
  tasks: root,
  newTask: `${root}/tasks/new`,
  task: (documentId: string): string => `${root}/tasks/${documentId}`,
  classes: `${root}/classes`,
  jobs: `${root}/jobs`,
  job: (id: string): string => `${root}/jobs/${id}`,
  overview: `${root}/overview`,
  settings: `${root}/settings`,
};

/** Leaves out what is undefined. Null becomes empty, which is how Global is written. */
export function withQuery(path: string, query: object): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value ?? ''));
  }
  return search.size > 0 ? `${path}?${search}` : path;
}
