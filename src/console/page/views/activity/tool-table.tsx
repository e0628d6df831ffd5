import type { VNode } from 'preact';
import type { ToolTotals } from '../../../../activity/totals.ts';
import { duration } from '../../../../support/text.ts';
import { Empty } from '../../parts/empty.tsx';
import { linkTo } from '../../state/route.ts';

export function ToolTable({ tools }: { tools: ToolTotals[] }): VNode {
  if (tools.length === 0) return <Empty title="No tool calls yet" />;
  return (
    <table class="totals">
      <thead>
        <tr>
          {['Tool', 'Calls', 'Failures', 'Median', 'Longest', 'In all'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {tools.map(({ tool, calls, failures, medianMs, longestMs, totalMs }) => (
          <tr key={tool}>
            <td>
              <a class="tool" href={linkTo('activity', '', { tool })} data-item>
                {tool}
              </a>
            </td>
            <td>{calls}</td>
            <td>
              {failures > 0 ? (
                <a class="badge bad" href={linkTo('activity', 'failures', { tool })}>
                  {failures}
                </a>
              ) : (
                0
              )}
            </td>
            <td>{duration(medianMs)}</td>
            <td>{duration(longestMs)}</td>
            <td>{duration(totalMs)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
