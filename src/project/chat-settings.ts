import * as z from 'zod';

export const chatSettingsSchema = z
  .strictObject({
    /** As `provider/name`. */
    model: z.string().min(1),
    /** Taken only from this machine's file, since keys are sent to it. */
    baseUrl: z.string().min(1),
    /** The model's window, in tokens. */
    window: z.int().positive(),
    /** The most model requests in one answer. */
    maxSteps: z.int().positive(),
  })
  .partial();

export type ChatSettings = z.infer<typeof chatSettingsSchema>;
