import type { MethodSummary } from '../../../bridge/operations.ts';
import type { ClassDefinition, MethodDefinition } from '../../../code/definition.ts';
import type { Place } from '../../../code/problem.ts';
import type { Job } from '../../../jobs/jobs.ts';
import type { Entry } from '../../../journal/journal.ts';
import type { TemplateList } from '../../../launcher/templates.ts';
import type { Found } from '../../../workspace/search.ts';
import type { NameHits } from '../../../workspace/search-names.ts';

export interface ImageFacts {
  id: string;
  isDefault: boolean;
  isLinked: boolean;
  state: 'not created' | 'stopped' | 'starting' | 'running' | 'stopping' | 'crashed';
  pharo?: string;
  source: string;
  checkpoints: string[];
  window?: boolean;
  pid?: number;
  memoryBytes?: number;
  uptimeMs?: number;
  isUpgradePending?: boolean;
}

export interface PackageFacts {
  kind: 'package';
  name: string;
  classes: ClassDefinition[];
  extensions: MethodSummary[];
}

export interface ClassFacts {
  kind: 'class';
  name: string;
  /** Null for a class that the checkout only extends. */
  definition: ClassDefinition | null;
  place?: Place;
  methods: MethodSummary[];
  fromTraits: MethodSummary[];
}

export interface MethodFacts {
  kind: 'method';
  target: string;
  method: MethodDefinition;
  via: 'own' | 'trait' | 'superclass';
  place?: Place;
}

/** The part of each tool's `data` that the page uses. */
export interface Facts {
  read: { items: [PackageFacts | ClassFacts | MethodFacts] };
  search: {
    kind: string;
    isLive: boolean;
    found: Found | NameHits;
    symbols?: Found;
    dependents?: string[];
    suggestions?: string[];
  };
  history: { entries: Entry[]; hasMore: boolean };
  job: { jobs: Job[] };
  image_list: { images: ImageFacts[] };
  image_logs: { lines: string[] };
  image_templates: TemplateList;
}
