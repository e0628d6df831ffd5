import * as z from 'zod';
import type { Inspection } from '../../bridge/debug-operations.ts';
import { renderFailure } from '../../bridge/failure.ts';
import { UsageError } from '../../support/errors.ts';
import { count, indent, lines, toLf } from '../../support/text.ts';
import { renderSideEffects } from '../../workspace/side-effects.ts';
import { savePicture } from '../pictures.ts';
import { defineTool, imageArgument } from '../tool.ts';
import { type Ran, renderValue, request, timeoutArgument } from './request.ts';

const HANDLE = /^o\d+-[a-z]{3}$/;

type Inspected = Omit<Inspection, 'picture'> & {
  picture?: { file: string; width: number; height: number; isScaled: boolean };
};

export const inspect = defineTool({
  name: 'inspect',
  effect: 'runs',
  needs: 'inspect',
  description:
    "See an object's variables or elements, a page at a time, each with a handle to go on from. A morph, form, window or presenter comes back as a picture.",
  input: z.object({
    code: z
      .string()
      .min(1)
      .optional()
      .describe('Gives the object. With handle, that is self and its variables are known'),
    handle: z.string().optional().describe('An object, such as o1-kfq, from inspect or debug'),
    offset: z.number().int().min(0).default(0).describe('How many parts to skip'),
    raw: z.boolean().optional().describe('The variables, even of a collection or a morph'),
    timeout: timeoutArgument,
    image: imageArgument,
  }),
  bare: ['code'],
  example: "'Smalltalk globals' --offset 30",
  keywords:
    'inspector explore look inside object instance fields slots state contents screenshot render draw png picture morph ui gui looks',
  async run({ timeout, image, ...args }, call): Promise<Ran<Inspected>> {
    if (args.code === undefined && args.handle === undefined) throw new UsageError('inspect needs code or a handle.');
    const isBareHandle = args.handle === undefined && HANDLE.test(args.code ?? '');
    const params = isBareHandle ? { ...args, handle: args.code, code: undefined } : args;
    const codeBase = await call.codeBase(image, { needsImage: true });
    const { result, ...rest } = await request(codeBase, 'inspect', params, timeout);
    if (!result?.picture) return { ...rest, result: result as Inspected | undefined };
    const { png, ...size } = result.picture;
    const file = savePicture(call.image(image).folder, png);
    return { ...rest, result: { ...result, picture: { file, ...size } } };
  },
  render: ({ result, failure, ...effects }, { offset }) =>
    lines(failure && renderFailure(failure), result && renderInspection(result, offset), renderSideEffects(effects)),
  picture: ({ result }) => result?.picture?.file,
  outcome: ({ failure }) => (failure ? 'failed' : 'done'),
});

function renderInspection(inspected: Inspected, offset: number): string {
  const { handle, className, total, unit, parts = [], characters, picture } = inspected;
  const title = `${renderValue(inspected)}  "${className}"`;
  if (picture) {
    const { file, width, height, isScaled } = picture;
    return lines(
      title,
      `Picture, ${width}×${height}${isScaled ? ' scaled down' : ''}: ${file}`,
      'raw gives its variables.',
    );
  }
  if (offset > 0 && offset >= total) return lines(title, `It has only ${count(total, unit)}.`);
  const end = offset + (characters === undefined ? parts.length : [...characters].length);
  const range = offset > 0 || end < total ? `, ${offset + 1} to ${end}` : '';
  return lines(
    title,
    total > 0 ? `${count(total, unit)}${range}:` : `It has no ${unit}s.`,
    characters && toLf(characters),
    indent(
      lines(parts.map((part) => `${part.name} = ${renderValue(part)}${part.handle === handle ? ' (itself)' : ''}`)),
    ),
    end < total && `More: handle ${handle}, offset ${end}.`,
  );
}
