// What others rely on, as one fact to a line. A release keeps its promises while it has every line of the last one.
import pLimit from 'p-limit';
import { Checkout } from '../../src/checkout/checkout.ts';
import { methodName } from '../../src/code/definition.ts';
import type { JsonSchema } from '../../src/support/json-schema.ts';
import type { Agent, Sandbox } from '../support/sandbox.ts';

function factsOf(path: string, schema: JsonSchema): string[] {
  const { enum: choices = [], items, properties = {}, required = [], default: usual } = schema;
  return [
    ...choices.map((choice) => `${path} takes ${choice}`),
    ...(usual === undefined ? [] : [`${path} defaults to ${JSON.stringify(usual)}`]),
    ...(items ? factsOf(`${path}[]`, items) : []),
    ...Object.entries(properties).flatMap(([name, each]) => [
      `${path}.${name}: ${each.type}${each.items ? ` of ${each.items.type}` : ''}${required.includes(name) ? ', required' : ''}`,
      ...factsOf(`${path}.${name}`, each),
    ]),
  ];
}

export async function toolFacts(agent: Agent) {
  const { tools: advertised } = await agent.client.listTools();
  const others = (await agent.text('tool_search', { query: '' })).split(': ').at(-1).split(', ');
  const facts = advertised.map(
    ({ name, annotations }) => `${name} is advertised${annotations?.readOnlyHint ? ', read-only' : ''}`,
  );
  for (const name of [...advertised.map((each) => each.name), ...others]) {
    // The search shows every argument, but does not find the two tools that serve it.
    const schema = name.startsWith('tool_')
      ? advertised.find((each) => each.name === name).inputSchema
      : JSON.parse(/^ {2}arguments: (.*)$/m.exec(await agent.text('tool_search', { query: name }))[1]);
    facts.push(name, ...factsOf(name, schema));
  }
  return facts.map((fact) => `tool ${fact}`).sort();
}

export async function commandFacts(sandbox: Sandbox) {
  const limit = pLimit(2);
  const describe = async (words: string[]): Promise<string[]> => {
    const help = await limit(() => sandbox.must(...words, '--help'));
    const rowsUnder = (title: string) =>
      new RegExp(`^${title}:\\n((?: .*\\n)*)`, 'm').exec(help)?.[1].match(/(?<=^ {2})\S.*?(?= {2}|$)/gm) ?? [];
    const path = ['pharo-agent', ...words].join(' ');
    const values = /^Usage: (.*)/.exec(help)[1].match(/[<[](?!options|command)[^\]>]+[\]>]/g) ?? [];
    const commands = rowsUnder('Commands')
      .map((row) => row.split(' ')[0])
      .filter((name) => name !== 'help');
    return [
      path,
      ...values.map((value, index) => `${path} value ${index + 1} ${value}`),
      ...rowsUnder('Options')
        .flatMap((row) => row.match(/(?<![\w-])--?[a-z][\w-]*/gi))
        .map((flag) => `${path} ${flag}`),
      ...(await Promise.all(commands.map((name) => describe([...words, name])))).flat(),
    ];
  };
  return (await describe([])).filter((fact) => !/ (-h|--help)$/.test(fact)).sort();
}

export async function promptFacts({ client }: Agent) {
  const { prompts } = await client.listPrompts();
  const { resourceTemplates } = await client.listResourceTemplates();
  return [
    ...prompts.flatMap(({ name, arguments: args = [] }) => [
      `prompt ${name}`,
      ...args.map((each) => `prompt ${name}.${each.name}${each.required ? ', required' : ''}`),
    ]),
    ...resourceTemplates.map(({ uriTemplate }) => `resource ${uriTemplate}`),
  ].sort();
}

/** The operations that a keeper sends, and the methods that a project's own Smalltalk may. */
export async function smalltalkFacts(bridgeFolder: string, cacheDirectory: string) {
  const bridge = new Checkout({ root: bridgeFolder, cacheDirectory });
  await bridge.refresh();
  const operations = bridge
    .implementorsOf('operationName')
    .filter((each) => !each.package.endsWith('-Tests'))
    .flatMap((each) => /\^ '(\w+)'/.exec(bridge.definition(methodName(each)).source)?.[1] ?? []);
  const methods = bridge
    .classesIn('PharoAgent-Bridge')
    .filter(({ name }) => /^(Agent|PhAMcp)/.test(name))
    .flatMap(({ name }) => bridge.methodsOf(name))
    .filter(({ protocol }) => protocol !== 'private');
  bridge.close();
  return [
    ...operations.map((name) => `operation ${name}`),
    ...methods.map((each) => `method ${methodName(each)}`),
  ].sort();
}
