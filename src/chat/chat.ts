import * as z from 'zod';

/** What only the model that wrote a part can read again, such as a signature. It goes to no other model. */
const seal = z.record(z.string(), z.record(z.string(), z.unknown())).optional();

const text = z.object({ type: z.literal('text'), text: z.string(), seal });
const reasoning = z.object({ type: z.literal('reasoning'), text: z.string(), seal });
const picture = z.object({ type: z.literal('picture'), mediaType: z.string(), base64: z.string() });

const result = z.object({
  /** `declined`: the user, or plan mode, did not let it run. */
  outcome: z.enum(['done', 'failed', 'refused', 'misused', 'declined']),
  text: z.string(),
  /** The change that was put to the user. */
  diff: z.string().optional(),
  picture: picture.optional(),
});

/** A call holds its own result, so that nothing can come between the two. It has none while it runs, or after a kill. */
const toolCall = z.object({
  type: z.literal('tool'),
  id: z.string(),
  name: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  /** What the model sent in place of a JSON object. */
  malformed: z.string().optional(),
  result: result.optional(),
  seal,
});

const usage = z.object({ input: z.number(), output: z.number() });
const stamp = { id: z.string(), time: z.string() };

const user = z.object({
  ...stamp,
  role: z.literal('user'),
  parts: z.array(z.discriminatedUnion('type', [text, picture])),
  /** The slash command, as typed, that this message came from. */
  command: z.string().optional(),
});

const assistant = z.object({
  ...stamp,
  role: z.literal('assistant'),
  parts: z.array(z.discriminatedUnion('type', [text, reasoning, toolCall])),
  command: z.string().optional(),
  model: z.string().optional(),
  usage: usage.optional(),
});

/** Why an answer ended early. It is for people, and no model gets it. */
const note = z.object({ ...stamp, role: z.literal('note'), text: z.string() });

export const chatSchema = z.object({
  title: z.string(),
  createdAt: z.iso.datetime({ offset: true }),
  updatedAt: z.iso.datetime({ offset: true }),
  model: z.string().optional(),
  planMode: z.boolean().optional(),
  messages: z.array(z.discriminatedUnion('role', [user, assistant, note])),
});

/** The id is the name of its file. */
export type Chat = z.infer<typeof chatSchema> & { id: string };
export type Message = Chat['messages'][number];
export type UserMessage = z.infer<typeof user>;
export type AssistantMessage = z.infer<typeof assistant>;
export type ToolCall = z.infer<typeof toolCall>;
export type ToolResult = z.infer<typeof result>;
export type Picture = z.infer<typeof picture>;
export type Usage = z.infer<typeof usage>;
export type Seal = z.infer<typeof seal>;
