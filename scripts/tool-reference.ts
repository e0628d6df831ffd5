// Writes docs/tools.md from the tools themselves. A test fails where the two differ.
import { writeFileSync } from 'node:fs';
import { installedPath } from '../src/installation.ts';
import { toolReference } from './tool-reference-text.ts';

writeFileSync(installedPath('docs/tools.md'), toolReference());
