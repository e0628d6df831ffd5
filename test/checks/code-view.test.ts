import { describe, expect, it, vi } from 'vitest';
import { cachedView, viewAfter } from '../../src/checks/code-view.ts';
import { aClass, aMethod, plain, viewOf } from './views.ts';

describe('a view after changes', () => {
  const [cart, order, total] = [aClass('Cart'), aClass('Order'), aMethod('Cart', 'total ^ 1')];
  const base = viewOf(cart, order, total, aMethod('Cart', 'size'), aMethod('Cart class', 'total'));
  const view = viewAfter(base, [
    { before: order, after: null },
    { before: cart, after: { ...cart, instVars: ['items'] } },
    { before: total, after: null },
    { before: null, after: aMethod('String', 'total ^ 2') },
  ]);

  it('shows what was added, changed and removed', () => {
    expect([view.classNamed('Order'), view.classNamed('Cart').instVars]).toEqual([undefined, ['items']]);
    expect([...view.selectorsOf('Cart', 'instance')]).toEqual(['size']);
    expect([view.definition('Cart>>total'), view.definition('Cart>>size').source]).toEqual([undefined, 'size']);
    const implementors = [...view.implementorsOf('total')].map(({ className, side }) => `${className} ${side}`);
    expect(implementors).toEqual(['Cart class', 'String instance']);
  });

  it('leaves the view under it alone', () => {
    expect([...base.selectorsOf('Cart', 'instance')]).toEqual(['total', 'size']);
  });

  it('lets the last change to a definition win', () => {
    const changes = [
      { before: total, after: null },
      { before: null, after: total },
    ];
    expect([...viewAfter(base, changes).selectorsOf('Cart', 'instance')]).toContain('total');
  });

  it('offers no query that the view under it lacks', () => {
    const { definition, implementorsOf } = cachedView(viewAfter(plain(base), []));
    expect([definition, implementorsOf]).toEqual([undefined, undefined]);
  });
});

it('a cached view asks once, even where the answer is an iterator or nothing', () => {
  const source = { classNamed: vi.fn(), selectorsOf: vi.fn(() => ['size'].values()) };
  const view = cachedView(source);
  for (const _round of [1, 2]) {
    expect([view.classNamed('Cart'), ...view.selectorsOf('Cart', 'class')]).toEqual([undefined, 'size']);
  }
  expect([source.classNamed.mock.calls.length, source.selectorsOf.mock.calls.length]).toEqual([1, 1]);
});
