import { readFileSync } from 'node:fs';
import type { Checkout } from '../../src/checkout/checkout.ts';
import type { Owner } from '../../src/checks/code-view.ts';
import { variablesIn } from '../../src/checks/variables.ts';
import { methodName, ownerName } from '../../src/code/definition.ts';
import type { GuidePage } from '../../src/guide/pages.ts';
import { installedPath } from '../../src/installation.ts';
import type { Expression, SendNode, SyntaxNode } from '../../src/smalltalk/syntax/ast.ts';
import { parseMethod, parseScript } from '../../src/smalltalk/syntax/parser.ts';
import { walk } from '../../src/smalltalk/syntax/walk.ts';
import { parseSnippet } from '../../src/smalltalk/tonel/snippet.ts';
import { codeSpansIn, DOES_NOT_COMPILE, examplesOf, inventionsIn, proseOf } from '../../test/guide/examples.ts';
import type { Sources, Verdict } from './sources.ts';

export interface Use {
  place: string;
  name: string;
  verdict: Verdict;
}

/** The page that sets versions side by side names what some of them lack. */
const PAGE_OF_DIFFERENCES = 'versions';
/** What the guide misspells on purpose. */
const SLIPS = ['sqaured'];

export function usesInBridge(bridge: Checkout, sources: Sources): Use[] {
  const definitions = bridge.files().flatMap(({ path }) => bridge.definitionsIn(path));
  const uses = definitions.flatMap((each): Use[] => {
    if (each.kind === 'method') return usesIn(parseMethod(each.source), methodName(each), sources, each);
    if (each.kind !== 'class') return [];
    return [{ place: each.name, name: each.superclass, verdict: sources.ofGlobal(each.superclass) }];
  });
  return [...uses, ...usesIn(parseScript(readFileSync(installedPath('bridge/boot.st'), 'utf8')), 'boot.st', sources)];
}

/** Those of the examples that are meant to run, of the table of real selectors, and the keyword selectors in prose. */
export function usesInGuide(page: GuidePage, sources: Sources): Use[] {
  const place = `${page.name}.md`;
  const examples = examplesOf(page);
  const items = examples.flatMap((each) => (each.kind === 'tonel' ? parseSnippet(each.text) : []));
  const own = items.flatMap((each) =>
    each.kind === 'method' ? each.selector : [each.name, ...((each.kind === 'class' && each.fields.classVars) || [])],
  );
  const inMethods = items.flatMap((each) =>
    each.kind === 'method' ? usesIn(parseMethod(each.source), place, sources) : [],
  );
  const inScripts = examples.flatMap((each) =>
    each.kind === 'expression' && each.result !== DOES_NOT_COMPILE && !each.result.includes('MessageNotUnderstood')
      ? usesIn(parseScript(each.code), each.place, sources)
      : [],
  );
  const rows = page.name === 'selectors' ? inventionsIn(page) : [];
  const inTable = rows.flatMap(({ receiver, real }) => {
    const [className = '', side] = receiver.split(' ');
    return real.map((selector) => sendTo({ className, side: side ? 'class' : 'instance' }, selector, place, sources));
  });
  const inProse = (page.name === PAGE_OF_DIFFERENCES ? [] : codeSpansIn(proseOf(page.text)))
    .filter((span) => /^([a-z]\w*:)+$/.test(span) && !rows.some(({ invented }) => invented.includes(span)))
    .map((name) => ({ place, name, verdict: sources.ofSelector(name) }));
  return [...inMethods, ...inScripts, ...inTable, ...inProse].filter(
    ({ name }) => ![...own, ...SLIPS].includes(name.replace(/^.*>>/, '')),
  );
}

/** A class that is looked up by its symbol is behind a probe, as is a selector that the same code asks about. */
function usesIn(tree: SyntaxNode, place: string, sources: Sources, owner?: Owner): Use[] {
  const shared = owner ? variablesIn(sources.hierarchy, owner).names : [];
  const sends: SendNode[] = [];
  const uses: Use[] = [];
  walk(tree, {
    node(node) {
      if (node.kind === 'send') sends.push(node);
      else if (node.kind === 'cascade') sends.push(...node.messages);
    },
    use({ name }, binding) {
      if (!binding && /^[A-Z]/.test(name) && !shared.includes(name))
        uses.push({ place, name, verdict: sources.ofGlobal(name) });
    },
  });
  const asked = sends.flatMap(({ selector, arguments: [first] }) =>
    ['respondsTo:', 'canUnderstand:'].includes(selector) && first?.kind === 'literal' ? first.value : [],
  );
  for (const { receiver, selector } of sends.filter((each) => !asked.includes(each.selector))) {
    const known = classOf(receiver, sources, owner);
    uses.push(
      known
        ? sendTo(known, selector, place, sources)
        : { place, name: selector, verdict: sources.ofSelector(selector) },
    );
  }
  return uses;
}

function sendTo(owner: Owner, selector: string, place: string, sources: Sources): Use {
  return { place, name: `${ownerName(owner)}>>${selector}`, verdict: sources.ofSend({ ...owner, selector }) };
}

/** Where the source alone tells. */
function classOf(node: Expression, sources: Sources, owner?: Owner): Owner | undefined {
  if (node.kind === 'send' && node.selector === 'new') {
    const maker = classOf(node.receiver, sources, owner);
    return maker?.side === 'class' ? { ...maker, side: 'instance' } : undefined;
  }
  if (node.kind !== 'variable') return undefined;
  if (node.name === 'self') return owner;
  if (node.name === 'super') return owner && sources.hierarchy.parentOf(owner);
  const className = { Smalltalk: 'SmalltalkImage', Processor: 'ProcessorScheduler', thisContext: 'Context' }[node.name];
  if (className) return { className, side: 'instance' };
  return sources.hierarchy.view.classNamed(node.name) && { className: node.name, side: 'class' };
}
