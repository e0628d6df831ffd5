import { UsageError } from '../../support/errors.ts';
import { compose, type Turn } from '../compose.ts';
import { Inquiry } from '../inquiry.ts';
import type { Prompt, PromptArgument } from '../prompt.ts';

/** It keeps a prompt within the answer budget, whatever it is given. */
const LONGEST_ARGUMENT = 2000;

export const CLASS_ARGUMENT: PromptArgument = { name: 'className', description: 'Such as Cart', required: true };

interface BuiltIn<Arguments> extends Pick<Prompt, 'name' | 'description' | 'arguments'> {
  write(args: Arguments, inquiry: Inquiry): Promise<{ description: string; turns: Turn[] }>;
}

export function definePrompt<Arguments>({ write, ...summary }: BuiltIn<Arguments>): Prompt {
  return {
    ...summary,
    origin: 'built in',
    async get(args, call) {
      const long = Object.keys(args).find((name) => (args[name] as string).length > LONGEST_ARGUMENT);
      if (long)
        throw new UsageError(
          `${long} has more than ${LONGEST_ARGUMENT} characters. Say the rest in your next message.`,
        );
      const { description, turns } = await write(args as Arguments, await Inquiry.open(call));
      return { description, messages: compose(turns) };
    },
  };
}
