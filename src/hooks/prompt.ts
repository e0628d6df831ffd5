import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProjectRoot } from '../checkout/layout.ts';
import { askKeeper } from '../context/ask-keeper.ts';
import type { Context, ContextRequest } from '../context/layer.ts';
import { gistOf } from '../context/text.ts';
import { ImageFolder } from '../images/image-folder.ts';
import { type Project, projectAt } from '../project/project.ts';
import { HostSession } from './host-session.ts';
import type { HookInput } from './input.ts';
import { isAboutPharo } from './topic.ts';

/** Gives a host's model the layers that it has not seen. While an image runs, its keeper does the work. */
export async function promptHook(input: HookInput): Promise<string | undefined> {
  const root = findProjectRoot(input.cwd);
  if (!['.pharo-agent', '.project'].some((name) => existsSync(join(root, name)))) return undefined;
  const project = projectAt(root);
  const session = new HostSession(project, input);
  if (input.hook_event_name === 'PostCompact') {
    session.startOver();
    return undefined;
  }
  const question = gistOf(input.prompt ?? '');
  // Once a chat is about Pharo, so is its "go on".
  if (!session.isKnown && !isAboutPharo(root, { ...input, prompt: question })) return undefined;
  return session.takeNews(await build(project, { question, forHook: true }));
}

function build(project: Project, request: ContextRequest): Promise<Context> {
  const ask = async (id: string): Promise<Context> =>
    (await askKeeper(new ImageFolder(project, id), 'context', { ...request, ifDefault: true })) ?? Promise.reject();
  return Promise.any(ImageFolder.idsIn(project).map(ask)).catch(async () =>
    (await import('../context/without-keeper.ts')).buildWithoutKeeper(project, request),
  );
}
