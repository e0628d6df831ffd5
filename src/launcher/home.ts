import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where downloads, VMs, image folders and journals live. It is shared by all of the user's projects. */
export function homeDirectory(): string {
  return resolve(process.env.PHARO_AGENT_HOME || envPaths('pharo-agent', { suffix: '' }).data);
}
