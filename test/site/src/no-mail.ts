export const init = () => ({
  send: () => Promise.reject(new Error('The test site sends no mail.')),
});
