import type { SyntaxNode } from '../smalltalk/syntax/ast.ts';
import { parseMethod, tryParse } from '../smalltalk/syntax/parser.ts';
import { walk } from '../smalltalk/syntax/walk.ts';

/** A text that is the same for the same tree, whatever its layout, comments and needless punctuation. */
export function shapeOf(root: SyntaxNode): string {
  const parts: unknown[] = [];
  walk(root, { node: (node) => parts.push([node.kind, ...detailsOf(node)]), use: ({ name }) => parts.push(name) });
  return JSON.stringify(parts);
}

/** Undefined where the source does not parse. */
export function shapeOfMethod(source: string): string | undefined {
  const method = tryParse(() => parseMethod(source));
  return method instanceof Error ? undefined : shapeOf(method);
}

/** What a walk does not visit, and how many children it will. */
function detailsOf(node: SyntaxNode): unknown[] {
  switch (node.kind) {
    case 'method':
      return [node.selector, node.arguments.map(shapeOf)];
    case 'block':
      return node.arguments.map(shapeOf);
    case 'sequence':
      return [node.temporaries.map(shapeOf), node.statements.length];
    case 'pragma':
      return [node.selector, node.arguments.map(shapeOf)];
    case 'send':
      return [node.selector];
    case 'cascade':
      return node.messages.map(({ selector }) => selector);
    case 'braceArray':
      return [node.statements.length];
    case 'literal':
      return [node.type, node.value];
    case 'literalArray':
      return node.isByteArray ? [node.items.map(shapeOf)] : [node.items.length];
    default:
      return [];
  }
}
