export const markdownRow = (cells: string[]): string => `| ${cells.join(' | ')} |`;

export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map(markdownRow).join('\n');
}
