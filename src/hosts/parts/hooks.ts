import { isTable, type KeyPath } from '../../documents/document.ts';
import type { JsonDocument } from '../../documents/json-document.ts';
import type { Finding, Part } from '../host.ts';
import { explainCommand, indexOfProgram, shellLine, wordsOf } from '../launch.ts';
import type { ConfigFile, Site } from '../site.ts';

/** A hook answers within 5 seconds by itself. This is for a machine that is slow to start it. */
export const HOOK_TIMEOUT_SECONDS = 15;

const EVENTS = { edit: 'PostToolUse', prompt: 'UserPromptSubmit' };

/** One of our hooks, as found in a file. */
export interface Handler {
  keys: KeyPath;
  event: string;
  name: string | undefined;
  words: string[];
}

export function handlersIn(document: JsonDocument): Handler[] {
  const events = document.get(['hooks']);
  return Object.entries(isTable(events) ? events : {}).flatMap(([event, groups]) =>
    itemsOf(groups).flatMap((group, groupIndex) =>
      itemsOf(isTable(group) && group.hooks).flatMap((handler, index) => {
        const words = isTable(handler) && typeof handler.command === 'string' ? wordsOf(handler.command) : [];
        const program = indexOfProgram(words, 'hook');
        const keys = ['hooks', event, groupIndex, 'hooks', index];
        return program < 0 ? [] : [{ keys, event, name: words[program + 2], words }];
      }),
    ),
  );
}

/** The edit and prompt hooks, in the JSON that Claude Code and Codex share. `editTools` matches the host's file tools. */
export function hooksPart(file: ConfigFile<JsonDocument>, editTools: string): Required<Part> {
  const matches = (name: string, event: string) => (each: Handler) => each.name === name && each.event === event;
  return {
    install(site, launch) {
      site.edit(file, (document) => {
        const found = handlersIn(document);
        const current = Object.entries(EVENTS).map(([name, event]) => found.find(matches(name, event)));
        deleteHandlers(
          document,
          found.filter((handler) => !current.includes(handler)),
        );
        for (const [name, event] of Object.entries(EVENTS)) {
          const command = shellLine([...launch.words, 'hook', name]);
          const handler = handlersIn(document).find(matches(name, event));
          const hooks = [{ type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS }];
          const group = name === 'edit' ? { matcher: editTools, hooks } : { hooks };
          if (handler) document.set([...handler.keys, 'command'], command);
          else document.set(['hooks', event, document.list(['hooks', event]).length], group);
        }
      });
    },

    remove: (site) => site.edit(file, (document) => deleteHandlers(document, handlersIn(document))),

    inspect(site, fix): Finding {
      const fault = (cause: string): Finding => ({
        topic: 'hooks',
        isFine: false,
        detail: `${file.path}: ${cause}. ${fix}`,
      });
      const found = handlersIn(site.open(file));
      for (const [name, event] of Object.entries(EVENTS)) {
        const [handler, twin] = found.filter(matches(name, event));
        if (!handler || twin) return fault(`the ${name} hook is ${twin ? 'there twice' : 'missing'}`);
        const { isFine, text } = explainCommand(site.root, handler.words, 'hook');
        if (!isFine) return fault(`in the ${name} hook, ${text}`);
      }
      return { topic: 'hooks', isFine: true, detail: `edit and prompt, in ${file.path}` };
    },

    isTrace: (site: Site) => handlersIn(site.open(file)).length > 0,
  };
}

function deleteHandlers(document: JsonDocument, handlers: Handler[]): void {
  for (const { keys } of handlers.toReversed()) {
    const isAlone = document.list(keys.slice(0, -1)).length === 1;
    document.delete(isAlone ? keys.slice(0, -2) : keys);
  }
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
