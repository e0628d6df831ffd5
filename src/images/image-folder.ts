import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../project/project.ts';
import { codeOf } from '../support/errors.ts';
import { readStored, writeStored } from '../support/json-file.ts';

const FORMAT = 1;

/** What is known of a created image while it is stopped. */
export interface ImageState {
  /** The journal's position when the image was created. Earlier entries belong to another image of that id. */
  createdAt: number;
  /** Shared with the image's forks and checkpoints, and with no image that was made from a copy of its file. */
  lineage: string;
  source: string;
  build: string;
  pharoVersion?: string;
  /** The checkout's packages that this image follows. One stays here after its folder goes, so that it is unloaded. */
  linked: string[];
  /** Changes that ended the VM when they were applied, and are left out since. */
  setAside: string[];
}

/** The files of one image of one project. */
export class ImageFolder {
  readonly id: string;
  readonly path: string;

  constructor(project: Project, id: string) {
    this.id = id;
    this.path = join(project.stateDirectory, 'images', id);
  }

  static idsIn(project: Project): string[] {
    try {
      const entries = readdirSync(join(project.stateDirectory, 'images'));
      return entries.filter((id) => new ImageFolder(project, id).state);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return [];
      throw error;
    }
  }

  file(...names: string[]): string {
    return join(this.path, ...names);
  }

  get image(): string {
    return this.file('Pharo.image');
  }

  get changes(): string {
    return this.file('Pharo.changes');
  }

  get log(): string {
    return this.file('vm.log');
  }

  /** Held while the folder is made, claimed by a keeper, or replaced. */
  get lock(): string {
    return join(this.path, '..', '..', 'locks', this.id);
  }

  /** Undefined until the image has been created. */
  get state(): ImageState | undefined {
    return readStored<ImageState>(this.file('image.json'), FORMAT);
  }

  update(fields: Partial<ImageState>): void {
    writeStored(this.file('image.json'), FORMAT, { ...this.state, ...fields });
  }
}
