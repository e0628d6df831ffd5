import { type MethodDefinition, methodName } from '../code/definition.ts';
import { parseTarget } from '../code/target.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { SmalltalkSyntaxError } from '../smalltalk/syntax/syntax-error.ts';
import { formatDefinition } from '../smalltalk/tonel/writer.ts';
import { placesOfText } from '../support/loose-match.ts';
import { indent, toLf } from '../support/text.ts';
import { EditRefused, objectionAt, type Plan } from './plan.ts';
import { ownMethod } from './plan-remove.ts';
import { readSnippet } from './plan-source.ts';

export interface Replacement {
  target: string;
  old: string;
  new: string;
}

/** Replaces text that occurs once in a method. Later replacements see the earlier ones. */
export async function planReplace(plan: Plan, replacement: Replacement): Promise<void> {
  const target = parseTarget(replacement.target);
  const subject = replacement.target;
  if (target.kind !== 'method') {
    throw new EditRefused([
      { subject, message: 'replace works inside one method, such as Cart>>total. Give a class in source.' },
    ]);
  }
  const method = await ownMethod(plan, target);
  const [old, text] = [toLf(replacement.old), toLf(replacement.new)];
  const source = replaceOnce(method.source, old, text, subject);
  if (source !== undefined) return plan.set(withSource(method, source));

  // The text may have been copied from what `read` shows, header and brackets included.
  const tonel = replaceOnce(formatDefinition(method), old, text, subject);
  if (tonel === undefined) {
    throw new EditRefused([
      { subject, message: `${JSON.stringify(old)} does not occur in it. It now reads:\n${indent(method.source)}` },
    ]);
  }
  const [item, ...others] = readSnippet(tonel);
  if (
    item?.kind !== 'method' ||
    others.length > 0 ||
    methodName(item) !== methodName(method) ||
    item.protocol !== method.protocol
  ) {
    throw new EditRefused([
      { subject, message: 'replace cannot rename, move or add a method. Use source and remove.' },
    ]);
  }
  plan.set({ ...method, source: item.source });
}

function replaceOnce(source: string, old: string, text: string, subject: string): string | undefined {
  const places = placesOfText(source, old);
  if (places.length > 1) {
    const message = `${JSON.stringify(old)} occurs ${places.length} times in it. Give more of the text around it.`;
    throw new EditRefused([{ subject, message }]);
  }
  const [span] = places;
  return span && source.slice(0, span.start) + (source.includes(old) ? text : text.trim()) + source.slice(span.end);
}

function withSource(method: MethodDefinition, source: string): MethodDefinition {
  const subject = methodName(method);
  try {
    if (parseMethod(source).selector === method.selector) return { ...method, source };
  } catch (error) {
    if (error instanceof SmalltalkSyntaxError)
      throw new EditRefused([objectionAt(source, error.offset, error.message, subject)]);
    throw error;
  }
  throw new EditRefused([{ subject, message: 'replace cannot change the selector. Use source and remove.' }]);
}
