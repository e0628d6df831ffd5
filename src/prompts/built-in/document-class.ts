import { turn } from '../compose.ts';
import { CLASS_ARGUMENT, definePrompt } from './define.ts';
import { classFacts, usersFact } from './facts.ts';

const STYLES = {
  brief: 'Keep it to two or three sentences: what an instance stands for, and what it is responsible for.',
  detailed:
    'Say what an instance stands for and is responsible for, who it works with, its main messages, and what each instance variable holds. Use Microdown for headings and code. Give one example, and run it with evaluate first.',
};

const TASK = `Write in the first person, as Pharo's comments do ("I hold…"). State only what the code shows, and keep what is still true in the present comment. Save it with edit: send the class definition as it is, below the comment in double quotes.`;

export const documentClass = definePrompt<{ className: string; style?: keyof typeof STYLES }>({
  name: 'document-class',
  description: 'Write a class comment, from its source, hierarchy and users',
  arguments: [
    CLASS_ARGUMENT,
    {
      name: 'style',
      description: 'brief or detailed. Default: detailed',
      required: false,
      choices: Object.keys(STYLES),
    },
  ],
  async write({ className: given, style = 'detailed' }, inquiry) {
    const className = await inquiry.className(given);
    return {
      description: `A ${style} comment for ${className}`,
      turns: [
        turn(
          'user',
          `Write the comment of the Pharo class ${className}. ${STYLES[style]}`,
          TASK,
          inquiry.caveat,
          await classFacts(inquiry, className),
          await inquiry.fact('Hierarchy', 'hierarchy', { target: className }),
          await usersFact(inquiry, className),
        ),
      ],
    };
  },
});
