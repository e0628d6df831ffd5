import * as z from 'zod';
import { UsageError } from '../../support/errors.ts';

/** One request of the page. Its types reach the page through `Api`. */
export type Endpoint<Input, Output> = (input: Input) => Promise<Output>;

export function endpoint<Shape extends z.ZodRawShape, Output>(
  shape: Shape,
  handle: (input: z.output<z.ZodObject<Shape>>) => Output | Promise<Output>,
): Endpoint<z.input<z.ZodObject<Shape>>, Output> {
  const schema = z.object(shape);
  return async (input) => {
    const parsed = schema.safeParse(input);
    if (!parsed.success) throw new UsageError(z.prettifyError(parsed.error));
    return handle(parsed.data);
  };
}
