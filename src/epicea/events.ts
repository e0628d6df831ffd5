import type { ClassDefinition, Definition, MethodDefinition } from '../code/definition.ts';
import type { StonObject } from '../smalltalk/ston/ston.ts';
import { classFrom, fieldOf, methodFrom, tagFrom, textAt } from './ring.ts';

/** Where Pharo keeps a class while it is being made. */
export const UNPACKAGED = '_UnpackagedPackage';

/** What one of Epicea's events did to the code. */
export type CodeEvent =
  | { kind: 'define'; before: Definition | null; after: Definition }
  | { kind: 'remove'; before: Definition }
  /** Some fields of a class changed, and the rest of the logged class may be out of date. */
  | { kind: 'amend'; after: ClassDefinition; fields: Partial<ClassDefinition> }
  | { kind: 'renameClass'; from: string; after: ClassDefinition }
  | { kind: 'renamePackage'; from: string; to: string }
  | { kind: 'renameTag'; package: string; from: string; to: string };

/** Nothing for an event that changes no definition, such as a save, or a refactoring whose steps are logged too. */
export function codeEventOf(event: StonObject): CodeEvent | undefined {
  const text = (name: string): string => textAt(event, name);
  const method = (name: string): MethodDefinition => methodFrom(fieldOf(event, name));
  const behavior = (...names: string[]): ClassDefinition =>
    classFrom(names.map((name) => fieldOf(event, name)).find(Boolean));
  switch (event.className) {
    case 'EpMethodAddition':
      return { kind: 'define', before: null, after: method('method') };
    case 'EpMethodModification':
      return { kind: 'define', before: method('oldMethod'), after: method('newMethod') };
    case 'EpMethodRemoval':
      return { kind: 'remove', before: method('method') };
    case 'EpClassAddition':
    case 'EpTraitAddition':
      return { kind: 'define', before: null, after: behavior('class', 'trait') };
    case 'EpClassModification':
    case 'EpTraitModification':
      return { kind: 'define', before: behavior('oldClass', 'oldTrait'), after: behavior('newClass', 'newTrait') };
    case 'EpClassRemoval':
    case 'EpTraitRemoval':
      return { kind: 'remove', before: behavior('classRemoved', 'trait') };
    case 'EpBehaviorCommentChange':
      return { kind: 'amend', after: behavior('behavior'), fields: { comment: text('newComment') } };
    case 'EpBehaviorRepackagedChange': {
      const fields = { package: text('newPackageName'), tag: tagFrom(text('newTagName'), text('newPackageName')) };
      return { kind: 'amend', after: behavior('class'), fields };
    }
    case 'EpBehaviorNameChange':
      return { kind: 'renameClass', from: text('oldName'), after: { ...behavior('behavior'), name: text('newName') } };
    case 'EpPackageAddition':
      return { kind: 'define', before: null, after: { kind: 'package', name: text('packageName') } };
    case 'EpPackageRemoval':
      return { kind: 'remove', before: { kind: 'package', name: text('packageName') } };
    case 'EpPackageRename':
      return { kind: 'renamePackage', from: text('oldPackageName'), to: text('packageName') };
    case 'EpPackageTagRename':
      return { kind: 'renameTag', package: text('packageName'), from: text('oldTagName'), to: text('packageTagName') };
    default:
      return undefined;
  }
}

/** The package in which an event happened. */
export function packageOfEvent(event: CodeEvent): string {
  if (event.kind === 'renamePackage') return event.from;
  if (event.kind === 'renameTag') return event.package;
  const definition = event.kind === 'remove' ? event.before : event.after;
  return definition.kind === 'package' ? definition.name : definition.package;
}
