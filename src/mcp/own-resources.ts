import {
  type Resource,
  ResourceNotFoundError,
  type ResourceTemplateType,
  type TextResourceContents,
} from '@modelcontextprotocol/server';
import { isPharoProject } from '../checkout/layout.ts';
import { guidePages } from '../guide/pages.ts';
import { Inquiry } from '../prompts/inquiry.ts';
import { Refusal } from '../support/errors.ts';
import type { Call } from '../workspace/call.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Hosts hand the whole list to the model. Past this, the templates and their completion stand in for it. */
const MOST_LISTED = 200;
const TEXT = 'text/plain';
const MARKDOWN = 'text/markdown';

export const OWN_TEMPLATES: ResourceTemplateType[] = [
  { uriTemplate: 'pharo://class/{className}', name: 'class', description: 'A class with its methods, as Tonel' },
  { uriTemplate: 'pharo://method/{className}/{selector}', name: 'method', description: 'One method, as Tonel' },
  { uriTemplate: 'pharo://package/{packageName}', name: 'package', description: "A package's classes and extensions" },
].map((template) => ({ ...template, mimeType: TEXT }));

/** The guide, and the project's packages and classes. A folder with no Pharo in it is not indexed. */
export async function ownResources(workspace: Workspace): Promise<Resource[]> {
  const pages = guidePages().map(({ name, title }) => ({
    uri: guideUri(name),
    name: `${name}.md`,
    description: `Pharo guide: ${title}`,
    mimeType: MARKDOWN,
  }));
  const checkout = isPharoProject(workspace.project.root) ? await workspace.checkout() : undefined;
  const listed = (kind: string, names: string[] = []): Resource[] =>
    names.length > MOST_LISTED
      ? []
      : names.toSorted().map((name) => ({ uri: `pharo://${kind}/${encodeURIComponent(name)}`, name, mimeType: TEXT }));
  return [...pages, ...listed('package', checkout?.packageNames()), ...listed('class', checkout?.classNames())];
}

/** Undefined for a URI of another shape. */
export async function readOwnResource(call: Call, uri: string): Promise<TextResourceContents[] | undefined> {
  const page = guidePages().find(({ name }) => guideUri(name) === uri);
  if (page) return [{ uri, mimeType: MARKDOWN, text: page.text }];
  try {
    const target = targetOf(uri);
    if (target === undefined) return undefined;
    const { text } = await (await Inquiry.open(call)).ask('read', { targets: [target] });
    return [{ uri, mimeType: TEXT, text }];
  } catch (error) {
    throw error instanceof Refusal || error instanceof URIError ? new ResourceNotFoundError(uri, error.message) : error;
  }
}

function guideUri(name: string): string {
  return `pharo://guide/${name}.md`;
}

/** All that follows a method's class is its selector, which may be a slash. */
function targetOf(uri: string): string | undefined {
  const [, kind, name = '', selector] = /^pharo:\/\/(class|package|method)\/([^/]+)(?:\/(.+))?$/.exec(uri) ?? [];
  if (!kind || (kind === 'method') !== (selector !== undefined)) return undefined;
  return decodeURIComponent(selector ? `${name}>>${selector}` : kind === 'package' ? `package ${name}` : name);
}
