import { markdownTable } from '../bench/table.ts';
import type { JsonSchema } from '../src/support/json-schema.ts';
import { fullSchemaOf } from '../src/tools/arguments.ts';
import { TOOLS } from '../src/tools/catalog.ts';
import type { Tool } from '../src/tools/tool.ts';

const INTRODUCTION = `# Tools

This page is written by \`npm run docs\`. Do not edit it.

Each tool is an MCP tool and a command: \`pharo-agent <tool> [value…] [--argument value]…\`. Arguments marked *bare* can be given
with no flag, in order; \`camelCase\` names are \`--kebab-case\` flags; a value of \`-\` is read from standard input; \`--json\` prints
the facts uncut. The exit status is 0 for done, 1 where the tool refused or found a failure, and 2 for bad usage.

A *target* is a package (\`Shop-Core\`, or \`package Shop\` where a class has the same name), a class (\`Cart\`) or a method
(\`Cart>>add:\`, \`Cart class>>new\`). Every argument named \`image\` defaults to the project's default image.`;

function typeOf({ type, enum: choices, items, properties }: JsonSchema): string {
  if (choices) return choices.join(', ');
  if (properties) return `{ ${Object.keys(properties).join(', ')} }`;
  return items ? `list of ${typeOf(items)}` : String(type);
}

function describe(tool: Tool): string {
  const { properties = {}, required = [] } = fullSchemaOf(tool);
  const plain = (text: string): string => text.replace(/[`*<]/g, '\\$&');
  const rows = Object.entries(properties).map(([name, schema]) => {
    const marks = [required.includes(name) && 'required', tool.bare?.includes(name) && 'bare']
      .filter(Boolean)
      .join(', ');
    return [`\`${name}\`${marks && ` *(${marks})*`}`, typeOf(schema), plain(schema.description ?? '')];
  });
  const example = `    pharo-agent ${tool.name.replace(/^image_/, 'image ')} ${tool.example}`.trimEnd();
  const table = rows.length > 0 && markdownTable(['Argument', 'Type', 'Meaning'], rows);
  return [`### ${tool.name}`, plain(tool.description), table, example].filter(Boolean).join('\n\n');
}

export function toolReference(): string {
  const parts = [
    INTRODUCTION,
    '## Listed to the agent',
    ...TOOLS.filter(({ advertised }) => advertised).map(describe),
    '## Found with tool_search',
    ...TOOLS.filter(({ advertised }) => !advertised).map(describe),
  ];
  return `${parts.join('\n\n')}\n`;
}
