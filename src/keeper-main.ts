// The entry of a keeper's process. The features stand above the keeper, so they are handed to it here.
import { consoleService } from './console/service.ts';
import { contextService } from './context/service.ts';
import { extensionService } from './extensions/service.ts';
import { editReportService } from './hooks/service.ts';
import { runKeeper } from './keeper/run.ts';
import { messageOf } from './support/errors.ts';

const SERVICES = [consoleService, contextService, editReportService, extensionService];

runKeeper(JSON.parse(process.argv[2] ?? ''), SERVICES).catch((error: unknown) => {
  process.send?.({ error: messageOf(error) }, () => process.exit(1));
});
