import * as z from 'zod';
import { type Definition, keyOf, packageOf } from '../../code/definition.ts';
import { type Reference, referenceKey, referenceName } from '../../code/target.ts';
import { Refusal } from '../../support/errors.ts';
import { pacer } from '../../support/pace.ts';
import { count, lines } from '../../support/text.ts';
import type { CodeBase } from '../../workspace/code-base.ts';
import { resolveTargets } from '../../workspace/targets.ts';
import { defineTool, imageArgument, offsetArgument, targetsArgument } from '../tool.ts';
import {
  findingsOf,
  type Remark,
  remarkOfCritique,
  remarkOfFinding,
  renderRemark,
  SEVERITIES,
  tidy,
} from './critiques.ts';
import { noSuchRule, rulesCalled } from './rules.ts';

export const check = defineTool({
  name: 'check',
  advertised: true,
  effect: 'reads',
  description: "Check code: broken Tonel, and Pharo's critiques or, with no image, what the files prove.",
  input: z.object({
    targets: targetsArgument("Packages, classes or methods. Default: the project's").optional(),
    rule: z.string().optional().describe("Only this rule: its name, its group, or words of a critique's message"),
    severity: z.enum(['error', 'warning']).optional().describe('Only critiques that are at least this grave'),
    offset: offsetArgument,
    image: imageArgument,
  }),
  bare: ['targets'],
  unlisted: ['rule', 'severity'],
  example: 'Shop-Core',
  keywords: 'lint review my package class smells lint critiques quality syntax errors warnings filter serious',
  async run({ targets = [], rule, severity, image }, call) {
    const codeBase = await call.withLibraries(await call.codeBase(image));
    const { checkout, live } = codeBase;
    if (!checkout && targets.length === 0)
      throw new Refusal('This image is not linked to the checkout, so name the targets to check.');
    const references = targets.length > 0 ? await resolveTargets(codeBase, targets) : undefined;
    const definitions = projectDefinitionsIn(codeBase, references);
    const canCritique = live?.capabilities.includes('critiques') ?? false;
    const isCritiqued = (definition: Definition): boolean =>
      canCritique && (live?.linked.has(packageOf(definition)) ?? false);
    const wanted = references ?? [...(live?.linked ?? [])].map((name): Reference => ({ kind: 'package', name }));
    const critiques = canCritique
      ? ((await live?.image.ask('critiques', { references: wanted, deep: true })) ?? [])
      : [];
    const remarks = fileRemarks(codeBase, references, definitions);
    const pace = pacer(call.signal);
    for (const definition of definitions) {
      await pace();
      // A file that does not parse is among the file's own problems.
      const findings = findingsOf(codeBase.view, definition, isCritiqued(definition)).filter(
        ({ rule }) => rule !== 'syntax',
      );
      for (const finding of findings) remarks.push(remarkOfFinding(codeBase, definition, finding));
    }
    for (const critique of critiques) remarks.push(remarkOfCritique(codeBase, critique));
    const foreign = live
      ? undefined
      : references?.find((each) => !checkout?.definition(referenceKey(each)) && codeBase.placeOf(each));
    if (foreign && definitions.length === 0)
      throw new Refusal(
        `${referenceName(foreign)} is not the project's, so checking it takes an image. Start one with image_start.`,
      );
    if (!live) call.standing = [];
    const isEmpty = !references && codeBase.projectPackages.length === 0;
    return {
      isLive: canCritique,
      isEmpty,
      checked: definitions.filter(({ kind }) => kind === 'method').length,
      remarks: tidy(await ofRule(codeBase, remarks, rule)).filter(
        (each) => SEVERITIES.indexOf(each.severity) <= SEVERITIES.indexOf(severity ?? 'information'),
      ),
    };
  },
  render({ isLive, isEmpty, checked, remarks }) {
    const [errors = 0, warnings = 0, hints = 0] = SEVERITIES.map(
      (each) => remarks.filter(({ severity }) => severity === each).length,
    );
    const counts = [count(errors, 'error'), count(warnings, 'warning'), hints > 0 && count(hints, 'hint')]
      .filter(Boolean)
      .join(', ');
    return lines(
      isEmpty
        ? 'Nothing was checked: this folder holds no Tonel package.'
        : `${counts}${checked > 0 ? ` in ${count(checked, 'method')}` : ''}.`,
      remarks.map(renderRemark),
      !isLive &&
        !isEmpty &&
        "(From the files alone. Not checked without an image: Pharo's critiques, globals, and messages to other objects.)",
    );
  },
  outcome: ({ isEmpty, remarks }) =>
    isEmpty || remarks.some(({ severity }) => severity === 'error') ? 'failed' : 'done',
});

/** With an image, a rule that is none of Pharo's and matches no remark is a slip, and must not pass for clean code. */
async function ofRule({ live }: CodeBase, remarks: Remark[], text: string | undefined): Promise<Remark[]> {
  if (text === undefined) return remarks;
  const known = live?.capabilities.includes('rules') ? await live.image.ask('rules', {}) : [];
  const names = new Set(rulesCalled(text, known).map(({ name }) => name));
  if (names.size > 0) return remarks.filter(({ rule }) => names.has(rule));
  const matching = rulesCalled(
    text,
    remarks.map((remark) => ({ name: remark.rule, title: remark.message, remark })),
  );
  if (matching.length === 0 && known.length > 0) throw noSuchRule(text, known);
  return matching.map(({ remark }) => remark);
}

function projectDefinitionsIn({ checkout }: CodeBase, references: Reference[] | undefined): Definition[] {
  if (!checkout) return [];
  const keys = new Set(references?.map(referenceKey));
  const classes = new Set(references?.map((each) => (each.kind === 'method' ? each.className : each.name)));
  const isWanted = (each: Definition): boolean =>
    !references ||
    keys.has(keyOf(each)) ||
    keys.has(`package ${packageOf(each)}`) ||
    (each.kind === 'method' && keys.has(each.className));
  const files = checkout
    .files()
    .filter((file) => !references || classes.has(file.package) || classes.has(file.className));
  return files.flatMap(({ path }) => checkout.definitionsIn(path).filter(isWanted));
}

function fileRemarks(codeBase: CodeBase, references: Reference[] | undefined, definitions: Definition[]): Remark[] {
  const names = new Set(references?.map((each) => (each.kind === 'method' ? each.className : each.name)));
  const files = codeBase.checkout?.files().filter((file) => names.has(file.package) || names.has(file.className));
  const paths = new Set([
    ...(files ?? []).map(({ path }) => path),
    ...(references ? definitions.map((each) => codeBase.placeOf(each)?.file) : []),
  ]);
  const problems = codeBase.checkout?.problems().filter(({ file }) => !references || paths.has(file)) ?? [];
  return problems.map(({ severity, rule, message, ...place }) => ({ subject: '', severity, rule, message, place }));
}
