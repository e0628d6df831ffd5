import * as z from 'zod';
import type { ImageSource } from '../launcher/image-source.ts';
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

export const BUILT_IN_LAYERS = ['environment', 'workflow', 'project', 'session', 'memory'];
/** Room for a heading, and for the note that says that the rest was cut. */
const SMALLEST_BUDGET = 50;

export const layerSchema = z
  .strictObject({ enabled: z.boolean(), budget: z.int().min(SMALLEST_BUDGET), inHook: z.boolean() })
  .partial();

/** Any other layer is a class in the image. A name in lower case is a slip, and would do nothing. */
const layerName = z
  .string()
  .refine(
    (name) =>
      BUILT_IN_LAYERS.includes(name.toLowerCase()) ? name === name.toLowerCase() : /^\p{Lu}[\p{L}\p{N}_]*$/u.test(name),
    `a layer is ${BUILT_IN_LAYERS.join(', ')}, or the name of a class`,
  );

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
    context: z.record(layerName, layerSchema),
  })
  .partial();

/** What one of the two files holds. */
export type Settings = z.infer<typeof settingsSchema>;
export type StoredImage = z.infer<typeof imageSchema>;

export interface ImageDeclaration extends ImageSource {
  scratch?: boolean;
  vm?: string;
  memoryLimitMb?: number;
  groups?: string[];
  /** A Smalltalk file, relative to the project, that starts an MCP server in the image. */
  script?: string;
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
  /** By layer name. */
  context?: Settings['context'];
}

/** The schema of the value at a key, which is undefined for an unknown one. */
export function schemaAt(path: readonly PropertyKey[], root: z.ZodType = settingsSchema): z.ZodType | undefined {
  const schema = root instanceof z.ZodOptional ? (root.unwrap() as z.ZodType) : root;
  const [key, ...rest] = path;
  if (key === undefined) return schema;
  if (schema instanceof z.ZodRecord) return schemaAt(rest, schema.valueType as z.ZodType);
  return keysOf(schema).includes(String(key)) ? schemaAt(rest, (schema as z.ZodObject).shape[String(key)]) : undefined;
}

export function keysOf(schema: z.ZodType | undefined): string[] {
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}
