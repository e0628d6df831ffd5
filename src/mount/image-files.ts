import type { ParamsOf } from '../bridge/operations.ts';
import type { ClassDefinition, MethodDefinition } from '../code/definition.ts';
import { DEFAULT_STYLE } from '../smalltalk/tonel/style.ts';
import { writeClassFile, writeExtensionFile } from '../smalltalk/tonel/writer.ts';
import { toLf } from '../support/text.ts';
import type { Link } from '../sync/link.ts';

/** What one Tonel file would hold of the image. An extension has no definition. */
export interface ImageFile {
  className: string;
  definition: ClassDefinition | null;
  methods: MethodDefinition[];
}

export async function readFiles(
  link: Link,
  params: ParamsOf<'projectPackage'>,
): Promise<{ files: ImageFile[]; next?: number }> {
  const { files, next } = await link.ask('projectPackage', params);
  const expanded = files.map(({ className, definition, methods }) => ({
    className,
    definition,
    methods: methods.map(
      ([side, selector, protocol, source]): MethodDefinition => ({
        kind: 'method',
        package: params.name,
        className,
        side,
        selector,
        protocol,
        source: toLf(source),
      }),
    ),
  }));
  return {
    files: expanded.filter(({ definition, methods }) => definition || methods.length > 0),
    next: next ?? undefined,
  };
}

export function tonelOf({ className, definition, methods }: ImageFile): { name: string; text: string } {
  if (!definition)
    return { name: `${className}.extension.st`, text: writeExtensionFile(className, methods, DEFAULT_STYLE) };
  return {
    name: `${className}.${definition.isTrait ? 'trait' : 'class'}.st`,
    text: writeClassFile(definition, methods, DEFAULT_STYLE),
  };
}
