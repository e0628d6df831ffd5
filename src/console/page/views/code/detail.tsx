import type { VNode } from 'preact';
import { Empty } from '../../parts/empty.tsx';
import { ClassDetail } from './class-detail.tsx';
import { MethodDetail } from './method-detail.tsx';
import { PackageDetail } from './package-detail.tsx';
import type { Selection } from './selection.ts';

export function Detail({ selection }: { selection: Selection }): VNode {
  if (selection.method) return <MethodDetail facts={selection.method} />;
  if (selection.class) return <ClassDetail facts={selection.class} />;
  if (selection.package) return <PackageDetail facts={selection.package} />;
  return <Empty title="Choose a package, or search">In a method, each message and class is a link.</Empty>;
}
