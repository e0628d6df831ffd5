export type Rule =
  | 'syntax'
  | 'too-many-arguments'
  | 'read-only-assignment'
  | 'duplicate-name'
  | 'shadowed-variable'
  | 'unused-temporary'
  | 'unreachable-code'
  | 'undeclared-variable'
  | 'unimplemented-send'
  | 'false-friend'
  | 'invalid-name'
  | 'duplicate-variable'
  | 'inheritance-cycle'
  | 'trait-as-superclass'
  | 'class-as-trait'
  | 'trait-composition'
  | 'trait-conflict';

export interface Finding {
  /** An error is what Pharo would refuse, or an undeclared variable. */
  severity: 'error' | 'warning' | 'information';
  rule: Rule;
  message: string;
  /** Into the method's source. A finding about a class has none. */
  offset?: number;
}

export function error(rule: Rule, message: string, offset?: number): Finding {
  return { severity: 'error', rule, message, offset };
}

export function warning(rule: Rule, message: string, offset?: number): Finding {
  return { severity: 'warning', rule, message, offset };
}
