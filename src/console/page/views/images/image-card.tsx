import type { VNode } from 'preact';
import { duration, megabytes } from '../../../../support/text.ts';
import { Button } from '../../parts/button.tsx';
import { Fold } from '../../parts/fold.tsx';
import type { ImageFacts } from '../../state/facts.ts';
import { act } from '../../state/server.ts';
import { Checkpoints } from './checkpoints.tsx';
import { ImageLog } from './image-log.tsx';

export function ImageCard({ image: facts }: { image: ImageFacts }): VNode {
  const { id: image, state, checkpoints } = facts;
  const isUp = state === 'running' || state === 'starting';
  const details = [
    facts.pharo && `Pharo ${facts.pharo}`,
    facts.pid && `process ${facts.pid}`,
    facts.memoryBytes && megabytes(facts.memoryBytes),
    facts.uptimeMs && `up ${duration(Math.round(facts.uptimeMs / 1000) * 1000)}`,
    `from ${facts.source}`,
  ];
  return (
    <article class="card" aria-label={`Image ${image}`}>
      <div class="row wraps">
        <span class={`dot ${state}`} />
        <h3>{image}</h3>
        <span class="muted state">{state}</span>
        {facts.isDefault && <span class="badge accent">default</span>}
        {facts.window && <span class="badge">window</span>}
        {!facts.isLinked && <span class="badge">not linked</span>}
        {facts.isUpgradePending && <span class="badge warn">restart to upgrade</span>}
        <span class="spacer" />
        {!facts.isDefault && (
          <Button tone="quiet" run={() => act('image_use', { image })}>
            Make default
          </Button>
        )}
        {!isUp && (
          <Button
            tone="quiet"
            asks={`Delete image ${image}, with its objects and checkpoints?`}
            run={() => act('image_remove', { image })}
          >
            Remove
          </Button>
        )}
        {!facts.window && <Button run={() => act('image_start', { image, window: true })}>Open window</Button>}
        {state === 'running' && <Button run={() => act('image_restart', { image })}>Restart</Button>}
        {isUp ? (
          <Button key="stop" run={() => act('image_stop', { image })}>
            Stop
          </Button>
        ) : (
          <Button key="start" tone="primary" run={() => act('image_start', { image })}>
            Start
          </Button>
        )}
      </div>
      <p class="muted">{details.filter(Boolean).join(' · ')}</p>
      {state !== 'not created' && (
        <>
          <Fold
            summary={
              <>
                Checkpoints <span class="figure">{checkpoints.length}</span>
              </>
            }
          >
            {() => <Checkpoints image={image} names={checkpoints} />}
          </Fold>
          <Fold summary="Log">{() => <ImageLog image={image} />}</Fold>
        </>
      )}
    </article>
  );
}
