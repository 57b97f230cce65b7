import { buildDemo, demo } from '../../scripts/build-demo.mts';

export async function setup(project) {
  await buildDemo();
  project.provide('siteFolder', demo);
}
