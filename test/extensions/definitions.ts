/** Smalltalk for a tool whose handler is `body`. */
export const toolCode = (name: string, body: string, description = `About ${name}`) =>
  `(McpTool name: '${name}' description: '${description}' handler: [ :args | ${body} ])`;

export const promptCode = (name: string, body: string) =>
  `(McpPrompt name: '${name}' description: 'About ${name}' handler: [ :args | ${body} ])`;

export const says = (text: string) => `McpToolResult successText: '${text}'`;

/** Tonel for a class-side method of Cart with a pragma. */
export const pragmaMethod = (selector: string, pragma: string, value: string) =>
  `{ #category : 'agent' }\nCart class >> ${selector} [\n\t<${pragma}>\n\t^ ${value}\n]\n`;

export const RED_PNG = `(ByteArray streamContents: [ :out | PNGReadWriter putForm: ((Form extent: 80 @ 80 depth: 32) fillColor: Color red) onStream: out ]) base64Encoded`;

export const isPng = (base64: string) => Buffer.from(base64, 'base64').subarray(1, 4).toString() === 'PNG';
