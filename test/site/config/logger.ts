import { winston } from '@strapi/logger';

export default ({ env }) => ({
  level: 'info',
  transports: [new winston.transports.Console({ silent: !env('TEST_LOG') })],
});
