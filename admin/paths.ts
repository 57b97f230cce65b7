const root = '/plugins/task-manager';

export const paths = {
  tasks: root,
  newTask: `${root}/tasks/new`,
  task: (documentId: string): string => `${root}/tasks/${documentId}`,
  jobs: `${root}/jobs`,
  job: (id: string): string => `${root}/jobs?job=${id}`,
};
