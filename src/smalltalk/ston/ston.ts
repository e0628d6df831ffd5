import { SmalltalkSyntaxError } from '../syntax/syntax-error.ts';
import { readWholeSton, type StonNode } from './reader.ts';

/** Symbols and strings are both strings, so `{ #a : 1 }` and `{ 'a' : 1 }` read alike. */
export type StonValue = null | boolean | number | string | StonValue[] | StonMap | StonObject | StonAssociation;

export type StonMap = Map<StonValue, StonValue>;

/** A value with a class tag: `Point [ 1, 2 ]` has elements, and `Cart { #total : 3 }` has fields. */
export class StonObject {
  readonly className: string;
  readonly elements: StonValue[] = [];
  readonly fields: StonMap = new Map();

  constructor(className: string) {
    this.className = className;
  }
}

export class StonAssociation {
  readonly key: StonValue;
  readonly value: StonValue;

  constructor(key: StonValue, value: StonValue) {
    this.key = key;
    this.value = value;
  }
}

type Container = StonValue[] | StonMap | StonObject;

/** Reads STON or JSON. `@n` references are resolved, so the value may hold cycles. Throws SmalltalkSyntaxError. */
export function parseSton(text: string): StonValue {
  const root = readWholeSton(text);
  const containers = new Map<StonNode, Container>();
  allocate(root, containers);
  const numbered = [...containers.values()];

  function build(node: StonNode): StonValue {
    if (node.kind === 'association') return new StonAssociation(build(node.key), build(node.value));
    if (node.kind === 'reference') {
      const target = numbered[node.index - 1];
      if (!target) throw new SmalltalkSyntaxError(`@${node.index} refers to no object`, node.start);
      return target;
    }
    if (node.kind !== 'list' && node.kind !== 'map') return node.value;
    const container = containers.get(node) as Container;
    if (node.kind === 'list') {
      const elements = container instanceof StonObject ? container.elements : (container as StonValue[]);
      for (const element of node.elements) elements.push(build(element));
    } else {
      const fields = container instanceof StonObject ? container.fields : (container as StonMap);
      for (const { key, value } of node.entries) fields.set(build(key), build(value));
    }
    return container;
  }

  return build(root);
}

/** Makes every container first, in the order that references count them: a reference may point outwards or ahead. */
function allocate(node: StonNode, containers: Map<StonNode, Container>): void {
  if (node.kind === 'list') {
    containers.set(node, node.className ? new StonObject(node.className) : []);
    for (const element of node.elements) allocate(element, containers);
    return;
  }
  if (node.kind === 'map') containers.set(node, node.className ? new StonObject(node.className) : new Map());
  const entries = node.kind === 'map' ? node.entries : node.kind === 'association' ? [node] : [];
  for (const { key, value } of entries) {
    allocate(key, containers);
    allocate(value, containers);
  }
}
