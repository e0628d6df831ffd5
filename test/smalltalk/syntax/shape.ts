/** A tree as text, with every send and assignment in parentheses. */
export function shapeOf(node) {
  switch (node.kind) {
    case 'variable':
      return node.name;
    case 'literal':
      return `${{ string: "'", symbol: '#', character: '$' }[node.type] ?? ''}${node.value}`;
    case 'literalArray':
      return `${node.isByteArray ? 'bytes' : ''}<${node.items.map(shapeOf).join(' ')}>`;
    case 'send':
      return `(${shapeOf(node.receiver)} ${messageOf(node)})`;
    case 'cascade':
      return `(${shapeOf(node.receiver)} ${node.messages.map(messageOf).join('; ')})`;
    case 'assignment':
      return `(${node.variable.name} := ${shapeOf(node.value)})`;
    case 'return':
      return `^${shapeOf(node.value)}`;
    case 'block':
      return `[${node.arguments.map(({ name }) => `:${name} `).join('')}${shapeOf(node.body)}]`;
    case 'braceArray':
      return `{${node.statements.map(shapeOf).join('. ')}}`;
    case 'sequence':
      return `${node.temporaries.map(({ name }) => `|${name} `).join('')}${node.statements.map(shapeOf).join('. ')}`;
    case 'pragma':
      return messageOf(node);
  }
}

function messageOf(message) {
  return [message.selector, ...message.arguments.map(shapeOf)].join(' ');
}
