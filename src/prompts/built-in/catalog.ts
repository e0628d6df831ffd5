import type { Prompt } from '../prompt.ts';
import { debugFailure } from './debug-failure.ts';
import { documentClass } from './document-class.ts';
import { generateTests } from './generate-tests.ts';
import { refactorMethod } from './refactor-method.ts';
import { reviewChanges } from './review-changes.ts';
import { reviewClass } from './review-class.ts';
import { systemOverview } from './system-overview.ts';

export const BUILT_IN_PROMPTS: Prompt[] = [
  systemOverview,
  reviewClass,
  refactorMethod,
  documentClass,
  generateTests,
  debugFailure,
  reviewChanges,
];
