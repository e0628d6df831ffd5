import type { RecipeParams } from '../bridge/refactor-operations.ts';
import { type MethodDefinition, methodName, type Side, variableName } from '../code/definition.ts';
import { ownMethod } from '../editing/plan-remove.ts';
import { arityOf } from '../smalltalk/syntax/names.ts';
import { parseMethod } from '../smalltalk/syntax/parser.ts';
import { Refusal } from '../support/errors.ts';
import { didYouMean } from '../support/nearest.ts';
import { commentsLostBy } from './dropped-comments.ts';
import { inlineMethod, inlineSend, inlineTemporary } from './inlining.ts';
import { moveToOwner } from './method-moves.ts';
import { classify, currentClass, currentMethods, moveClass } from './moves.ts';
import { warningsOfLookAlikes } from './occurrences.ts';
import { constantsOf, risksOfExtracting } from './reordering.ts';
import { ENGINE_TIMEOUT_MS, type Request } from './request.ts';
import { changeSelector, selectorFrom } from './selectors.ts';
import { codeIn, declarationIn, expressionIn, referenceOf, within } from './spans.ts';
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
        ...risksOfExtracting(method.source, span, await constantsOf(request.plan)),
        ...commentsLostBy(request.plan.changes),
      );
    },
  },
  inline: {
    usage:
      'inline takes a method. With code (a send to self in it) it inlines that send, and with variable that temporary. With neither, it inlines the sends of the method to self, and removes the method unless other senders remain.',
    async work(request) {
      const method = await methodOf(request);
      const { code, variable } = request.details;
      if (variable) await inlineTemporary(request, method);
      else if (code) await inlineSend(request, method);
      else await inlineMethod(request, method);
      request.warnings.push(...commentsLostBy(request.plan.changes));
    },
  },
  move: {
    usage:
      'move takes a class and to (a package), or a method and to (a class or trait, or its class side). With variable (one that holds an instance of that class) the method leaves a forwarder behind, and to may be a method, to give the new selector.',
    async work(request) {
      const { target, plan } = request;
      if (target.kind === 'class') return moveClass(plan, target.name, request.need('to'));
      return moveToOwner(request, await methodOf(request));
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
      'deprecate takes a method and to (the selector to use instead), or a class and to (the class to use instead). A method keeps its code, and first signals a deprecation. A class loses its methods and becomes a subclass of the other, which takes over its references, subclasses and extension methods.',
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
