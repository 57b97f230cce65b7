// Leaves out the line that Strapi logs for each request, which would bury the login.
export default { level: 'info' };
