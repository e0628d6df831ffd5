export type Side = 'instance' | 'class';

export interface PackageDefinition {
  kind: 'package';
  name: string;
}

/** A class or a trait. Text that is absent is the empty string. */
export interface ClassDefinition {
  kind: 'class';
  name: string;
  package: string;
  tag: string;
  isTrait: boolean;
  /** `nil` for a root class, empty for a trait. */
  superclass: string;
  /** Tonel's name for the layout: `normal`, `variable`, `bytes` and so on. */
  type: string;
  /** A trait composition, as a Smalltalk expression. */
  traits: string;
  classTraits: string;
  /** Each is a name or a slot definition, as Tonel writes it: `items`, `#items`, `#owner => WeakSlot`. */
  instVars: string[];
  classVars: string[];
  pools: string[];
  classInstVars: string[];
  comment: string;
}

export interface MethodDefinition {
  kind: 'method';
  /** The package that holds the method: for an extension, not the package of its class. */
  package: string;
  className: string;
  side: Side;
  selector: string;
  protocol: string;
  /** The source as the image holds it, pattern included, but with LF line ends. */
  source: string;
}

export type Definition = PackageDefinition | ClassDefinition | MethodDefinition;

export type MethodReference = Pick<MethodDefinition, 'className' | 'side' | 'selector'>;

export const UNCLASSIFIED = 'as yet unclassified';

export function ownerName({ className, side }: Pick<MethodReference, 'className' | 'side'>): string {
  return side === 'class' ? `${className} class` : className;
}

export function methodName(method: MethodReference): string {
  return `${ownerName(method)}>>${method.selector}`;
}

/** What identifies a definition in a code base. It also reads well in a message. */
export function keyOf(definition: Definition): string {
  if (definition.kind === 'method') return methodName(definition);
  return definition.kind === 'class' ? definition.name : `package ${definition.name}`;
}

export function packageOf(definition: Definition): string {
  return definition.kind === 'package' ? definition.name : definition.package;
}

/** `owner` for `#owner => WeakSlot`. */
export function variableName(declaration: string): string {
  return declaration.replace(/^#/, '').replace(/\s*=>.*$/s, '');
}

export const CLASS_FIELDS = [
  'name',
  'package',
  'tag',
  'isTrait',
  'superclass',
  'type',
  'traits',
  'classTraits',
  'instVars',
  'classVars',
  'pools',
  'classInstVars',
  'comment',
] as const;

export type ClassField = (typeof CLASS_FIELDS)[number];

/** The fields in which two classes differ in meaning. Spacing and the order of unordered lists do not count. */
export function differingFields(a: ClassDefinition, b: ClassDefinition): ClassField[] {
  return CLASS_FIELDS.filter((field) => meaningOf(a, field) !== meaningOf(b, field));
}

function meaningOf(definition: ClassDefinition, field: ClassField): string | boolean {
  const value = definition[field];
  if (field === 'traits' || field === 'classTraits') return definition[field].replace(/\s+/g, '');
  if (!Array.isArray(value)) return value;
  const declarations = value.map((declaration) => declaration.replace(/^#|\s+/g, ''));
  return (field === 'classVars' || field === 'pools' ? declarations.sort() : declarations).join(' ');
}

export function sameDefinition(a: Definition | null | undefined, b: Definition | null | undefined): boolean {
  if (!a || !b) return !a && !b;
  if (a.kind === 'class' && b.kind === 'class') return differingFields(a, b).length === 0;
  if (a.kind === 'method' && b.kind === 'method') {
    return a.source === b.source && a.protocol === b.protocol && a.package === b.package && keyOf(a) === keyOf(b);
  }
  return keyOf(a) === keyOf(b);
}

export function isTestSelector(selector: string): boolean {
  return /^test\w*$/.test(selector);
}
