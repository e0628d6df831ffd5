import type { RecipeParams } from '../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName, type Side, variableName } from '../code/definition.ts';
import { parseTarget } from '../code/target.ts';
import { ownMethod } from '../editing/plan-remove.ts';
import { arityOf } from '../smalltalk/syntax/names.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { listSome } from '../support/text.ts';
import { searchMethods } from '../workspace/search.ts';
import { noSuchName } from '../workspace/targets.ts';
import { commentsLostBy } from './dropped-comments.ts';
import { classify, currentClass, currentMethods, moveClass } from './moves.ts';
import { warningsOfLookAlikes } from './occurrences.ts';
import { risksOfExtracting, risksOfInlining } from './reordering.ts';
import { ENGINE_TIMEOUT_MS, type Request } from './request.ts';
import { changeSelector, selectorFrom } from './selectors.ts';
import { assignmentIn, codeIn, declarationIn, expressionIn, referenceOf, sendIn, within } from './spans.ts';
import { renameClassInUnloaded } from './unloaded.ts';
import { renameStranded, warningsOfSplitting } from './variables.ts';

export interface Kind {
  /** What it takes, said whenever it is given something else. */
  usage: string;
  work(request: Request): Promise<void>;
}

export const KINDS = {
  rename: {
    usage:
      'rename takes a package, class or method and to. With a method, order reorders its arguments ([2, 1]). With variable it renames a variable of the class or method, and with protocol a protocol of the class.',
    async work(request) {
      const { target, details } = request;
      const to = request.need('to');
      if (target.kind === 'package') return request.cook({ recipe: 'renamePackage', name: target.name, to });
      if (details.protocol !== undefined) return renameProtocol(request, details.protocol, to);
      if (target.kind === 'class' && details.variable) return renameVariable(request, target.name, to);
      if (target.kind === 'class') return renameClass(request, target.name, to);
      const method = await methodOf(request);
      if (details.variable)
        return request.cook({ recipe: 'renameTemporary', ...within(method, declarationIn(request, method)), to });
      return changeSelector(request, method, {
        to: selectorFrom(request, to),
        order: details.order ?? places(arityOf(method.selector)),
      });
    },
  },
  add_parameter: {
    usage:
      'add_parameter takes a method, to (the new selector), variable (the new argument) and code (what existing sends pass). It comes last, unless order places it with a 0 ([0, 1]).',
    async work(request) {
      const method = await methodOf(request);
      const order = request.details.order ?? [...places(arityOf(method.selector)), 0];
      if (!order.includes(0) || order.length !== arityOf(method.selector) + 1)
        throw request.misuse('order needs each old place, and a 0.');
      const change = {
        to: selectorFrom(request, request.need('to')),
        variable: request.need('variable'),
        value: request.need('code'),
      };
      return changeSelector(request, method, { ...change, order });
    },
  },
  remove_parameter: {
    usage:
      'remove_parameter takes a method and variable (an argument that it does not use). The keyword goes with it, unless to names another selector.',
    async work(request) {
      const method = await methodOf(request);
      const variable = request.need('variable');
      const names = parseMethod(method.source).arguments.map(({ name }) => name);
      const place = names.indexOf(variable) + 1;
      if (place === 0)
        throw new Refusal(`${methodName(method)} has no argument ${variable}. It has ${names.join(', ') || 'none'}.`);
      const keywords = method.selector.split(/(?<=:)/);
      const usual = names.length === 1 ? method.selector.replace(':', '') : keywords.toSpliced(place - 1, 1).join('');
      const order = places(names.length).filter((each) => each !== place);
      return changeSelector(request, method, {
        to: selectorFrom(request, request.details.to ?? usual),
        order,
        variable,
      });
    },
  },
  extract_method: {
    usage:
      'extract_method takes a method, code (an expression or statements in it) and to (the new selector, with a keyword for each temporary or argument that the code reads).',
    async work(request) {
      const method = await methodOf(request);
      const to = selectorFrom(request, request.need('to'));
      await request.cook({ recipe: 'extractMethod', ...within(method, codeIn(request, method)), to });
      if (!request.plan.has({ ...method, selector: to }))
        request.warnings.push(`Pharo would send a method that it has already, and make no ${to}.`);
      request.warnings.push(...commentsLostBy(request.plan.changes));
    },
  },
  extract_temporary: {
    usage: 'extract_temporary takes a method, code (an expression in it) and to (the name of the temporary).',
    async work(request) {
      const method = await methodOf(request);
      const span = expressionIn(request, method);
      if (method.source.slice(span.start, span.end) === 'super')
        throw new Refusal('In a temporary, super would mean self. Extract the whole send to it.');
      const to = request.need('to');
      await request.cook({ recipe: 'extractTemporary', ...within(method, span), to });
      request.warnings.push(
        ...warningsOfLookAlikes(method.source, span, (await methodOf(request)).source, to),
        ...risksOfExtracting(method.source, span, await constantsOf(request)),
        ...commentsLostBy(request.plan.changes),
      );
    },
  },
  inline: {
    usage:
      'inline takes a method. With code (a send to self in it) it inlines that send, and with variable that temporary. With neither, the method is inlined into its senders and removed.',
    async work(request) {
      const method = await methodOf(request);
      const { code, variable } = request.details;
      if (variable) await inlineTemporary(request, method);
      else if (code) await inlineSend(request, method);
      else {
        await warnOfOverrides(request, method);
        await request.cook({ recipe: 'inlineAllSends', ...referenceOf(method) });
      }
      request.warnings.push(...commentsLostBy(request.plan.changes));
    },
  },
  move: {
    usage:
      'move takes a class and to (a package), or a method and to (a class, or a class side). With variable (one that holds an instance of that class) the method leaves a forwarder behind, and to may be a method, to give the new selector.',
    async work(request) {
      const { target, plan, details } = request;
      if (target.kind === 'class') return moveClass(plan, target.name, request.need('to'));
      const method = await methodOf(request);
      const to = parseTarget(request.need('to'));
      const destination = to.kind === 'method' ? ownerOf(to.className, to.side) : ownerOf(to.name, to.side);
      if (!(await plan.codeBase.definition({ kind: 'class', name: destination.className })))
        throw await noSuchName(plan.codeBase, destination.className, ['class']);
      if (!details.variable) {
        await request.cook({ recipe: 'moveToClass', ...referenceOf(method), destination });
        return warnOfSenders(request, method);
      }
      return request.cook({
        recipe: 'moveToVariable',
        ...referenceOf(method),
        destination,
        variable: details.variable,
        to: to.kind === 'method' ? to.selector : method.selector,
      });
    },
  },
  pull_up: {
    usage: 'pull_up takes a method, or a class and its variable, and moves that to the superclass.',
    work: (request) => cookEither(request, 'pullUpMethod', 'pullUpVariable'),
  },
  push_down: {
    usage: 'push_down takes a method, or a class and its variable, and moves that to the subclasses.',
    async work(request) {
      await cookEither(request, 'pushDownMethod', 'pushDownVariable');
      request.warnings.push(...warningsOfSplitting(request.plan, request.details.variable));
    },
  },
  accessors: {
    usage: 'accessors takes a class and variable. With no variable it makes them for every instance variable.',
    async work(request) {
      const { target, plan, details } = request;
      if (target.kind !== 'class') throw request.misuse('The target is not a class.');
      const variables = details.variable
        ? [details.variable]
        : (await currentClass(plan, target.name)).instVars.map(variableName);
      for (const variable of variables)
        await request.cook({ recipe: 'accessors', ...(await variableOf(request, variable)) });
    },
  },
  deprecate: {
    usage:
      'deprecate takes a method and to (the selector to use instead), or a class and to (the class to use instead).',
    async work(request) {
      const { target } = request;
      if (target.kind === 'class')
        return request.cook({ recipe: 'deprecateClass', ...ownerOf(target.name), to: request.need('to') });
      return request.cook({
        recipe: 'deprecateMethod',
        ...referenceOf(await methodOf(request)),
        to: selectorFrom(request, request.need('to')),
      });
    },
  },
  remove: {
    usage:
      'remove takes a method, a class, or a class and its variable, and warns where that is still used. Use edit to remove a package.',
    async work(request) {
      const { target, details } = request;
      if (target.kind === 'class' && !details.variable)
        return request.cook({ recipe: 'removeClass', ...ownerOf(target.name) });
      return cookEither(request, 'removeMethod', 'removeVariable');
    },
  },
  format: {
    usage: 'format takes a package, class or method.',
    work: async (request) =>
      request.take(await request.image.ask('rewrite', { references: [request.target] }, ENGINE_TIMEOUT_MS), {
        reformats: true,
      }),
  },
} satisfies Record<string, Kind>;

function places(arity: number): number[] {
  return Array.from({ length: arity }, (_, index) => index + 1);
}

function ownerOf(className: string, side: Side = 'instance'): { className: string; side: Side } {
  return { className, side };
}

async function methodOf(request: Request): Promise<MethodDefinition> {
  if (request.target.kind !== 'method') throw request.misuse('The target is not a method.');
  return ownMethod(request.plan, request.target);
}

async function renameClass(request: Request, name: string, to: string): Promise<void> {
  await request.cook({ recipe: 'renameClass', ...ownerOf(name), to });
  await renameClassInUnloaded(request.plan, name, to);
}

async function renameVariable(request: Request, className: string, to: string): Promise<void> {
  const owner = await currentClass(request.plan, className);
  await request.cook({ recipe: 'renameVariable', ...(await variableOf(request)), to });
  await renameStranded(request.plan, owner, request.need('variable'), to);
}

/** Pharo 14 would drop any other receiver, and inline the caller's own method of that name. */
async function inlineSend(request: Request, method: MethodDefinition): Promise<void> {
  const span = codeIn(request, method);
  const send = sendIn(method, span);
  const receiver = send?.receiver.kind === 'variable' ? send.receiver.name : undefined;
  if (!send || (receiver !== 'self' && receiver !== 'super'))
    throw new Refusal('Only a send to self or super can be inlined. Give all of one as code, or use edit.');
  const sentToSelf = receiver === 'self' ? send.selector : undefined;
  await request.cook({ recipe: 'inlineSend', ...within(method, span), sentToSelf });
}

async function inlineTemporary(request: Request, method: MethodDefinition): Promise<void> {
  const span = assignmentIn(request, method);
  await request.cook({ recipe: 'inlineTemporary', ...within(method, span) });
  request.warnings.push(...risksOfInlining(method.source, span, await constantsOf(request)));
}

/** The globals that no send is expected to assign. */
async function constantsOf({ plan }: Request): Promise<Set<string>> {
  return new Set([...(await plan.codeBase.names('class')), 'Smalltalk', 'Transcript']);
}

async function cookEither(request: Request, forMethod: string, forVariable: string): Promise<void> {
  if (request.target.kind === 'class') return request.cook({ recipe: forVariable, ...(await variableOf(request)) });
  return request.cook({ recipe: forMethod, ...referenceOf(await methodOf(request)) });
}

/** A variable that the target class declares, with the side that it is on. */
async function variableOf(
  request: Request,
  variable = request.need('variable'),
): Promise<Omit<RecipeParams, 'recipe'>> {
  const { name, instVars, classVars, classInstVars } = await currentClass(
    request.plan,
    (request.target as { name: string }).name,
  );
  const [instanceSide, classSide] = [[...instVars, ...classVars].map(variableName), classInstVars.map(variableName)];
  if (instanceSide.includes(variable) || classSide.includes(variable)) {
    return { ...ownerOf(name, instanceSide.includes(variable) ? 'instance' : 'class'), variable };
  }
  const all = [...instanceSide, ...classSide];
  throw new Refusal(
    `${name} declares no variable ${variable}.${didYouMean(variable, all) || ` It has ${all.join(', ') || 'none'}.`}`,
  );
}

/** The engine inlines a method into its senders even where a subclass answers the send otherwise. */
async function warnOfOverrides({ image, scope, warnings }: Request, method: MethodDefinition): Promise<void> {
  const { family } = await image.ask('selectorUses', { ...method, scope, also: [] }, ENGINE_TIMEOUT_MS);
  const others = family.map(methodName).filter((name) => name !== methodName(method));
  if (others.length > 0) warnings.push(`Sends to self may mean ${listSome(others)}, which inlined code would bypass.`);
}

/** The engine moves a method without a thought for those who send it. */
async function warnOfSenders({ plan, warnings }: Request, { selector }: MethodDefinition): Promise<void> {
  const { found } = await searchMethods(plan.codeBase, {
    kind: 'senders',
    query: selector,
    scope: 'project',
    page: { offset: 0, limit: 100 },
  });
  if (found.total > 0)
    warnings.push(
      `#${selector} is sent by ${listSome(found.hits.map(({ method }) => method))}, which may no longer find it.`,
    );
}

async function renameProtocol(request: Request, protocol: string, to: string): Promise<void> {
  const { target, plan } = request;
  if (target.kind !== 'class') throw request.misuse('The target is not a class.');
  const methods = await currentMethods(plan, target.name);
  const moved = methods.filter((method) => method.protocol === protocol);
  const protocols = [...new Set(methods.map((method) => method.protocol))];
  if (moved.length === 0)
    throw new Refusal(`${target.name} has no protocol ${protocol}. It has ${protocols.join(', ') || 'none'}.`);
  for (const method of moved) await classify(plan, method, to);
}
