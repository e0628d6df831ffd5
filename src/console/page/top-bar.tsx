import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { ThemeButton } from './parts/theme-button.tsx';
import { liveChats } from './state/news.ts';
import { linkBackTo, linkTo, VIEWS, type View } from './state/route.ts';
import { ask, look } from './state/server.ts';
import { useStore } from './state/store.ts';
import { useFacts } from './state/use-facts.ts';

export function TopBar({ current }: { current: View }): VNode {
  const project = useFacts(() => ask('project', {}), []).value;
  const images = useFacts(() => look('image_list'), ['images']).value?.images;
  const image = images?.find(({ isDefault }) => isDefault);
  const isAsking = Object.values(useStore(liveChats)).some((live) => live?.approval);
  useEffect(() => {
    if (project) document.title = `${isAsking ? 'Approve? ' : ''}${project.name} · pharo-agent`;
  }, [project, isAsking]);
  return (
    <header class="top-bar">
      <span class="brand" title={project && `${project.root}\npharo-agent ${project.version}`}>
        <img src="/icon.svg" alt="pharo-agent" width="20" height="20" />
        <span class="clip">{project?.name}</span>
      </span>
      <nav aria-label="Views">
        {VIEWS.map((view, index) => (
          <a
            key={view}
            href={linkBackTo(view)}
            aria-current={view === current && 'page'}
            aria-keyshortcuts={String(index + 1)}
            title={`Press ${index + 1}`}
          >
            {view.charAt(0).toUpperCase() + view.slice(1)}
            {view === 'chat' && isAsking && <span class="dot asking" role="img" aria-label="waits for your approval" />}
          </a>
        ))}
      </nav>
      {image && (
        <a class="default-image" href={linkTo('images')} title={`The default image: ${image.state}`}>
          <span class={`dot ${image.state}`} />
          <span class="clip">
            <span class="muted wide-only">Image</span> {image.id} <span class="muted wide-only">· {image.state}</span>
          </span>
        </a>
      )}
      <ThemeButton />
    </header>
  );
}
