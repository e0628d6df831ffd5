import { Refusal } from '../../support/errors.ts';
import { compose } from '../compose.ts';
import type { Prompt } from '../prompt.ts';
import { splitFrontMatter } from './front-matter.ts';
import { argumentsIn, fillIn, parseTemplate } from './template.ts';

const DESCRIPTION_LENGTH = 100;

/** With no `arguments` in its front matter, a prompt requires those that its text uses. */
export function parsePromptFile(name: string, origin: string, text: string): Prompt {
  const { header, body } = splitFrontMatter(text);
  const template = parseTemplate(body);
  if (template.length === 0) throw new Refusal('it has no text. Write some, or delete the file.');
  const used = argumentsIn(template);
  const declared = header.arguments ?? used.map((each) => ({ name: each, required: true }));
  const names = new Set(declared.map((argument) => argument.name));
  const undeclared = used.find((each) => !names.has(each));
  if (undeclared)
    throw new Refusal(`it uses {{${undeclared}}}, which is not among its arguments. Add it, or write \\{{ for braces.`);
  const firstLine = /^(?!#+ *(?:user|assistant)[ \t]*$)[# \t]*([^#\s].*)/im.exec(body)?.[1] ?? '';
  const description = header.description ?? [...firstLine.trim()].slice(0, DESCRIPTION_LENGTH).join('');
  return {
    name,
    origin,
    description,
    arguments: declared,
    get: async (args, call) => ({ description, messages: compose(await fillIn(template, args, call)) }),
  };
}
