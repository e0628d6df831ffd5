import type { VNode } from 'preact';
import type { Route } from '../../state/route.ts';
import { CallsPane } from './calls-pane.tsx';
import { ChangesPane } from './changes-pane.tsx';
import { SyncTrouble } from './sync-trouble.tsx';

export function ActivityView({ subject, params }: Route): VNode {
  return (
    <>
      <SyncTrouble />
      <CallsPane subject={subject} params={params} />
      <ChangesPane />
    </>
  );
}
