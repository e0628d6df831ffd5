import type { BlockNode, MethodNode, Statement } from '../smalltalk/syntax/ast.ts';
import { isPseudoVariable } from '../smalltalk/syntax/names.ts';
import { type Binding, walk } from '../smalltalk/syntax/walk.ts';
import { error, type Finding, warning } from './finding.ts';

// These rules need nothing but the method's own tree.

const MAXIMUM_ARGUMENTS = 15;

/** Exactly one of the two blocks of each of these always runs. */
const TWO_WAY_BRANCHES = new Set(['ifTrue:ifFalse:', 'ifFalse:ifTrue:', 'ifNil:ifNotNil:', 'ifNotNil:ifNil:']);

/** `outerNames` are the variables of the method's class, which an argument or a temporary may hide. */
export function checkDeclarations(method: MethodNode, outerNames: ReadonlySet<string>): Finding[] {
  const findings: Finding[] = [];
  const unread = new Map<Binding, 'unused' | 'assigned'>();
  const symbols = new Set<string>();
  walk(method, {
    node(node) {
      if (node.kind === 'literal' && node.type === 'symbol') symbols.add(node.value);
    },
    declare(binding) {
      const clash = clashOf(binding, outerNames);
      if (clash) findings.push(clash);
      if (binding.role === 'temporary') unread.set(binding, 'unused');
      if (binding.hides?.owner === binding.owner) unread.delete(binding.hides);
    },
    use({ name, start }, binding, assigned) {
      if (binding && !assigned) unread.delete(binding);
      if (binding && assigned && unread.has(binding)) unread.set(binding, 'assigned');
      if (assigned && binding?.role === 'argument') {
        const message = `${name} is an argument, so it cannot be assigned. Use a temporary.`;
        findings.push(error('read-only-assignment', message, start));
      } else if (assigned && !binding && isPseudoVariable(name)) {
        findings.push(error('read-only-assignment', `${name} cannot be assigned.`, start));
      }
    },
  });
  for (const [{ declaration }, state] of unread) {
    // An FFI call reads a temporary by naming it in a literal array.
    if (state === 'assigned' && symbols.has(declaration.name)) continue;
    const fault = state === 'unused' ? 'is never used' : 'is assigned but never read';
    findings.push(warning('unused-temporary', `The temporary ${declaration.name} ${fault}.`, declaration.start));
  }
  return findings;
}

/** Pharo compiles all of these, and the last declaration wins. */
function clashOf({ declaration, hides, role }: Binding, outerNames: ReadonlySet<string>): Finding | undefined {
  const { name, start } = declaration;
  if (hides) {
    const earlier = hides.role === 'argument' ? 'an argument' : 'a temporary';
    return warning('duplicate-name', `${name} is already the name of ${earlier}. Rename one of them.`, start);
  }
  if (role === 'primitiveError' || !(isPseudoVariable(name) || outerNames.has(name))) return undefined;
  const hidden = isPseudoVariable(name) ? 'the pseudo-variable' : "the class's variable";
  return warning('shadowed-variable', `The ${role} ${name} hides ${hidden} of that name. Rename it.`, start);
}

export function checkStructure(method: MethodNode): Finding[] {
  const findings: Finding[] = [];
  walk(method, {
    node(node) {
      const extra = node.kind === 'method' || node.kind === 'block' ? node.arguments[MAXIMUM_ARGUMENTS] : undefined;
      if (extra) {
        const message = `A ${node.kind} takes at most ${MAXIMUM_ARGUMENTS} arguments.`;
        findings.push(error('too-many-arguments', message, extra.start));
      }
      const dead = node.kind === 'sequence' ? firstUnreachable(node.statements) : undefined;
      if (dead) findings.push(warning('unreachable-code', 'This never runs, because it follows a return.', dead.start));
    },
  });
  return findings;
}

function firstUnreachable(statements: readonly Statement[]): Statement | undefined {
  const exit = statements.findIndex(alwaysReturns);
  return exit < 0 ? undefined : statements[exit + 1];
}

function alwaysReturns(statement: Statement): boolean {
  if (statement.kind !== 'send' || !TWO_WAY_BRANCHES.has(statement.selector)) return statement.kind === 'return';
  return statement.arguments.every((branch) => branch.kind === 'block' && endsInReturn(branch));
}

function endsInReturn(block: BlockNode): boolean {
  return block.body.statements.at(-1)?.kind === 'return';
}
