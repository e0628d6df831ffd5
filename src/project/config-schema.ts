import * as z from 'zod';
import { type ChatSettings, chatSettingsSchema } from './chat-settings.ts';

export const CONFIG_VERSION = 1;

const text = z.string().min(1);
const megabytes = z.number().int().positive();

export const imageSchema = z
  .strictObject({
    template: text,
    category: text,
    url: text,
    build: text,
    from: text,
    forkOf: text,
    scratch: z.boolean(),
    vm: text,
    memoryLimitMb: megabytes,
    groups: z.array(text),
    script: text,
    /** In the shared file: each machine names this image's source in its own local file. */
    localSource: z.boolean(),
  })
  .partial();

export const settingsSchema = z
  .strictObject({
    version: z.literal(CONFIG_VERSION),
    defaultImage: text,
    images: z.record(z.string(), imageSchema),
    memoryLimitMb: megabytes,
    idleMinutes: z.number().nonnegative(),
    libraries: z.array(text),
    mounts: z.boolean(),
    mountRoot: text,
    baseline: text,
    dependencies: z.record(z.string(), text),
    chat: chatSettingsSchema,
  })
  .partial();

/** What one of the two files holds. */
export type Settings = z.infer<typeof settingsSchema>;
export type StoredImage = z.infer<typeof imageSchema>;

export interface ImageDeclaration {
  template?: string;
  category?: string;
  url?: string;
  /** The build that `url` gave when the image was first created. */
  build?: string;
  /** A local .image or .zip. */
  from?: string;
  forkOf?: string;
  scratch?: boolean;
  vm?: string;
  memoryLimitMb?: number;
  groups?: string[];
  /** A Smalltalk file, relative to the project, that starts an MCP server in the image. */
  script?: string;
  /** Never stored. Why this machine cannot create the image: its source is in someone else's local file. */
  unavailable?: string;
}

export interface Config {
  defaultImage?: string;
  images: Record<string, ImageDeclaration>;
  memoryLimitMb: number;
  /** 0 is never. */
  idleMinutes: number;
  libraries: string[];
  /** Whether running images are projected as files. */
  mounts: boolean;
  mountRoot?: string;
  baseline?: string;
  /** By baseline name, the folder of a local clone to load it from. */
  dependencies: Record<string, string>;
  chat?: ChatSettings;
}
