import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProjectRoot } from '../checkout/layout.ts';
import { askKeeper } from '../context/ask-keeper.ts';
import { HostSession } from '../context/hook/host-session.ts';
import { isAboutPharo } from '../context/hook/topic.ts';
import type { Context, ContextRequest } from '../context/layer.ts';
import { ImageFolder } from '../images/image-folder.ts';
import { type Project, projectAt } from '../project/project.ts';
import type { HookInput } from './input.ts';

/** Relevance is judged by the start of a prompt, so a pasted file need not travel. */
const LONGEST_QUESTION = 20_000;

/** Gives a host's model the layers that it has not seen. While an image runs, its keeper does the work. */
export async function promptHook(input: HookInput): Promise<string | undefined> {
  const root = findProjectRoot(input.cwd);
  if (!['.pharo-agent', '.project'].some((name) => existsSync(join(root, name)))) return undefined;
  const project = projectAt(root);
  const session = new HostSession(project, input);
  const question = (input.prompt ?? '').slice(0, LONGEST_QUESTION);
  // Once a chat is about Pharo, so is its "go on".
  if (!session.isKnown && !isAboutPharo(root, { ...input, prompt: question })) return undefined;
  return session.takeNews(await build(project, { question, forHook: true }));
}

async function build(project: Project, request: ContextRequest): Promise<Context> {
  const folders = ImageFolder.idsIn(project).map((id) => new ImageFolder(project, id));
  const answers = await Promise.all(folders.map((each) => askKeeper(each, 'context', { ...request, ifDefault: true })));
  return answers.find(Boolean) ?? (await import('../context/without-keeper.ts')).buildWithoutKeeper(project, request);
}
