import * as z from 'zod';

export const chatSettingsSchema = z.strictObject({ model: z.string().min(1) }).partial();

export type ChatSettings = z.infer<typeof chatSettingsSchema>;
