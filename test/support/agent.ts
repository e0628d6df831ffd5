import type { Client } from '@modelcontextprotocol/client';

/** The tools, as a model in a host reads them. */
export class Agent {
  readonly client: Client;

  constructor(client: Client) {
    this.client = client;
  }

  async call(name: string, args: Record<string, unknown> = {}) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: args });
    return { text: content.map((item) => (item.type === 'text' ? item.text : '')).join(''), isError };
  }

  async text(name: string, args: Record<string, unknown> = {}) {
    return (await this.call(name, args)).text;
  }

  /** Calls a tool that is not advertised, as a host has to. */
  tool(name: string, args: Record<string, unknown> = {}) {
    return this.text('tool_call', { name, arguments: args });
  }

  /** The printed value of some code. Any other answer is an error. */
  async value(code: string, image?: string) {
    const answer = await this.text('evaluate', { code, image });
    const value = /^(.*?) {2}"[\w ]+"$/ms.exec(answer)?.[1];
    if (value === undefined) throw new Error(`${code} gave no value:\n${answer}`);
    return value;
  }
}
