export default {
  async afterCreate({ result }) {
    if (!result.enqueues) return;
    const tasks = strapi.plugin('task-manager').service('tasks');
    await tasks.enqueue(result.enqueues, { text: result.text });
    if (result.text === 'refused') throw new Error('This note is refused');
  },
};
