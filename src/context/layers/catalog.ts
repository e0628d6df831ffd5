import type { Layer } from '../layer.ts';
import { environment } from './environment.ts';
import { memory } from './memory.ts';
import { project } from './project.ts';
import { session } from './session.ts';
import { workflow } from './workflow.ts';

/** In the order of the text. The image's own layers follow them. */
export const LAYERS: Layer[] = [environment, workflow, project, session, memory];
