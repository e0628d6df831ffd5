import { Fragment, type VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

export interface Row {
  label: string;
  href: string;
  isCurrent: boolean;
  /** A heading above the first of the rows that share it. */
  group?: string;
}

/** Tab stops once in a column, and the arrows do the rest. */
export function Column({ title, rows }: { title: string; rows: Row[] }): VNode {
  const list = useRef<HTMLElement>(null);
  const current = rows.find(({ isCurrent }) => isCurrent);
  useEffect(() => {
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  }, [current?.href, rows.length]);
  return (
    <div class="pane column">
      <header>
        <h2>{title}</h2>
        <span class="figure">{rows.length || ''}</span>
      </header>
      <nav class="scroll" aria-label={title} data-list ref={list}>
        {rows.map((row, index) => (
          <Fragment key={row.href}>
            {row.group && row.group !== rows[index - 1]?.group && <h4>{row.group}</h4>}
            <a
              class="item clip"
              href={row.href}
              aria-current={row.isCurrent}
              tabIndex={row === (current ?? rows[0]) ? 0 : -1}
              data-item
            >
              {row.label}
            </a>
          </Fragment>
        ))}
      </nav>
    </div>
  );
}
