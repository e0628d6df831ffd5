import type { ClassFacts, Facts, MethodFacts, PackageFacts } from '../../state/facts.ts';
import { look } from '../../state/server.ts';

/** What a target selects in each of the browser's columns. */
export interface Selection {
  package?: PackageFacts;
  class?: ClassFacts;
  method?: MethodFacts;
}

async function read(target: string): Promise<Facts['read']['items'][0]> {
  return (await look('read', { targets: [target], outline: true })).items[0];
}

/** `within` is the package that the person came from, which may only extend the class. */
export async function select(target: string, within: string | undefined): Promise<Selection> {
  if (!target) return {};
  const item = await read(target);
  if (item.kind === 'package') return { package: item };
  const method = item.kind === 'method' ? item : undefined;
  const owner = item.kind === 'class' ? item : ((await read(item.target.split(/ |>>/)[0] as string)) as ClassFacts);
  const home = within ?? owner.definition?.package ?? owner.methods[0]?.package;
  return { method, class: owner, package: home ? ((await read(`package ${home}`)) as PackageFacts) : undefined };
}

/** The project's packages, or with `everything` the image's too. */
export async function packageNames(everything: boolean): Promise<string[]> {
  const names: string[] = [];
  for (;;) {
    const scope = everything ? undefined : 'project';
    const { found } = await look('search', { query: '*', kind: 'package', scope, offset: names.length });
    const page = 'names' in found ? found.names : [];
    names.push(...page.map(({ name }) => name));
    if (page.length === 0 || names.length >= found.total) return names;
  }
}
