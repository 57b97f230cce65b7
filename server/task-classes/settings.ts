export const taskClassSettings = {};
