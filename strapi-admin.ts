export { plugin as default } from './admin/plugin';
