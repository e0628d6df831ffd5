import { isPharoProject } from '../checkout/layout.ts';
import { methodName } from '../code/definition.ts';
import { byName } from '../support/text.ts';
import type { Call } from '../workspace/call.ts';
import type { CodeBase } from '../workspace/code-base.ts';
import { isTestClass } from './built-in/facts.ts';
import { Inquiry } from './inquiry.ts';
import type { PromptArgument } from './prompt.ts';

const CLASS = /class(?:[_-]?name)?$/i;
const SELECTOR = /(?:selector|method(?:[_-]?name)?)$/i;
const PACKAGE = /package(?:[_-]?name)?$/i;
const TEST = /^test$/i;

/**
 * The values that a partly typed argument may become, best first. Its name tells what it holds, so the prompts that
 * a project writes complete too. `others` are the arguments that have been given already.
 */
export async function completeArgument(
  call: Call,
  { name, choices }: Pick<PromptArgument, 'name' | 'choices'>,
  typed: string,
  others: Record<string, string> = {},
): Promise<string[]> {
  if (choices) return matching(typed, [choices]);
  const isCode = [CLASS, SELECTOR, PACKAGE, TEST].some((pattern) => pattern.test(name));
  if (!isCode || !isPharoProject(call.workspace.project.root)) return [];
  const { codeBase } = await Inquiry.open(call);
  if (TEST.test(name)) return matching(typed, [testsIn(codeBase)]);
  const owner = SELECTOR.test(name) && Object.entries(others).find(([key, value]) => CLASS.test(key) && value)?.[1];
  if (owner) return matching(typed.replace(/^#/, ''), [await selectorsOf(codeBase, owner)]);
  const kind = CLASS.test(name) ? 'class' : PACKAGE.test(name) ? 'package' : 'selector';
  return matching(typed, [codeBase.projectNames(kind), await codeBase.names(kind)]);
}

/** Each group comes before the next. Within one, the names that start with the text lead those that only hold it. */
function matching(typed: string, groups: string[][]): string[] {
  const wanted = typed.trim().toLowerCase();
  const ranked = groups.flatMap((group) => {
    const found = group.filter((each) => each.toLowerCase().includes(wanted)).sort(byName);
    return [...found.filter((each) => each.toLowerCase().startsWith(wanted)), ...found];
  });
  return [...new Set(ranked)];
}

async function selectorsOf(codeBase: CodeBase, owner: string): Promise<string[]> {
  const [className = '', word] = owner.trim().split(/\s+/);
  if (!(await codeBase.names('class')).includes(className)) return [];
  const methods = await codeBase.methodsOf(className, false);
  return methods.filter(({ side }) => side === (word ? 'class' : 'instance')).map(({ selector }) => selector);
}

function testsIn(codeBase: CodeBase): string[] {
  const classes = codeBase.projectNames('class').filter((name) => isTestClass(codeBase, name));
  const methods = classes.flatMap((name) => codeBase.checkout?.methodsOf(name) ?? []);
  return [...classes, ...methods.filter(({ selector }) => selector.startsWith('test')).map(methodName)];
}
