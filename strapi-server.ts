import { bootstrap } from './server/bootstrap';
import { config } from './server/config';
import { contentTypes } from './server/content-types';
import { destroy } from './server/destroy';
import { controllers, routes } from './server/http';
import { register } from './server/register';
import { services } from './server/service';

export default {
  config,
  contentTypes,
  services,
  controllers,
  routes,
  register,
  bootstrap,
  destroy,
};
