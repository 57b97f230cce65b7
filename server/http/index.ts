import { filesRouter } from './files';
import { outsideRouters } from './outside';
import { publishingRouter } from './publishing';
import { panelRouter } from './routes';

export { outsideControllers as controllers } from './outside';
export { registerPermissions } from './permissions';

export const routes = {
  admin: panelRouter,
  publishing: publishingRouter,
  files: filesRouter,
  ...outsideRouters,
};
