import type { MethodNode, SendNode } from './ast.ts';
import { isPseudoVariable } from './names.ts';
import { walk } from './walk.ts';

export interface Use {
  name: string;
  offset: number;
}

/** Its offset is that of the selector's first part. */
export interface SendUse extends Use {
  receiver: 'self' | 'super' | 'other';
}

export interface VariableUse extends Use {
  assigned: boolean;
}

/** What a method refers to. Each list has every occurrence, in source order. */
export interface Facts {
  sends: SendUse[];
  /** Symbol literals, in literal arrays and pragmas too, and the selectors of pragmas. */
  symbols: Use[];
  /** Names that the method does not declare: instance variables, class variables and globals. */
  variables: VariableUse[];
}

export function factsOf(method: MethodNode): Facts {
  const sends: SendUse[] = [];
  const symbols: Use[] = [];
  const variables: VariableUse[] = [];
  walk(method, {
    node(node) {
      if (node.kind === 'send') sends.push(sendUse(node));
      else if (node.kind === 'cascade') for (const part of node.messages) sends.push(sendUse(part));
      else if (node.kind === 'pragma') symbols.push({ name: node.selector, offset: node.selectorStart });
      else if (node.kind === 'literal' && node.type === 'symbol')
        symbols.push({ name: node.value, offset: node.start });
    },
    use({ name, start }, binding, assigned) {
      if (!binding && !isPseudoVariable(name)) variables.push({ name, offset: start, assigned });
    },
  });
  return { sends: sends.sort(byOffset), symbols, variables };
}

function sendUse({ selector, selectorStart, receiver }: SendNode): SendUse {
  const name = receiver.kind === 'variable' ? receiver.name : '';
  return { name: selector, offset: selectorStart, receiver: name === 'self' || name === 'super' ? name : 'other' };
}

function byOffset(a: Use, b: Use): number {
  return a.offset - b.offset;
}
