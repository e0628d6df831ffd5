import { NOTICE } from './parts/generated.ts';
import { HOOK_TIMEOUT_SECONDS } from './parts/hooks.ts';

/** OpenCode has plugins in place of hook commands. This one runs ours, with the JSON that the other hosts send. */
export function pluginText(words: string[]): string {
  return `// ${NOTICE}
import { execFile } from 'node:child_process';

const COMMAND = ${JSON.stringify(words)};
const EDIT_TOOLS = ['edit', 'multiedit', 'write', 'patch', 'apply_patch'];

/** Answers the hook's text for the model. A hook that fails has none. */
function runHook(name, input) {
  const [program, ...args] = [...COMMAND, 'hook', name];
  // On Windows, npm's command is a batch file.
  const shell = process.platform === 'win32' && program === 'pharo-agent';
  const options = { cwd: input.cwd, shell, timeout: ${HOOK_TIMEOUT_SECONDS * 1000}, windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (_, output) => resolve(output));
    child.stdin.on('error', () => {}).end(JSON.stringify(input));
  })
    .then((output) => JSON.parse(output).hookSpecificOutput.additionalContext)
    .catch(() => undefined);
}

export const PharoAgent = async ({ directory: cwd }) => ({
  // OpenCode keeps no transcript that the hook could learn this from.
  async event({ event: { type, properties } }) {
    if (type !== 'session.compacted') return;
    await runHook('prompt', { hook_event_name: 'PostCompact', cwd, session_id: properties.sessionID });
  },

  async 'tool.execute.after'({ tool, args, sessionID }, result) {
    if (!EDIT_TOOLS.includes(tool) || !/\\.st\\s*$/m.test(args?.filePath ?? args?.patchText)) return;
    const input = { hook_event_name: 'PostToolUse', cwd, session_id: sessionID, tool_name: tool, tool_input: args };
    const text = await runHook('edit', input);
    if (text) result.output += \`\\n\\n\${text}\`;
  },

  async 'chat.message'({ sessionID }, { message, parts }) {
    const prompt = parts.flatMap((part) => (part.type === 'text' && !part.synthetic ? [part.text] : [])).join('\\n');
    if (!prompt) return;
    const text = await runHook('prompt', { hook_event_name: 'UserPromptSubmit', cwd, session_id: sessionID, prompt });
    // Parts are ordered by their ids.
    const id = \`\${parts.at(-1).id}-pharo\`;
    if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', text, synthetic: true });
  },
});
`;
}

/** The command in a plugin that `pluginText` wrote. */
export function commandIn(text: string): string[] | undefined {
  try {
    return (JSON.parse(/^const COMMAND = (\[.*\]);/m.exec(text)?.[1] ?? '') as unknown[]).map(String);
  } catch {
    return undefined;
  }
}
