import * as z from "zod/v4";

/** Where the server may report the end of a run, and how it signs that. */
export interface WebhookOptions {
  /** Hosts such as `"hooks.example.com"`, which allows HTTPS only, or origins such as `"http://127.0.0.1:9000"`. */
  allowedHosts: readonly string[];
  /** The key of the signatures: 24 or more random bytes in base64, with or without `whsec_` in front. */
  secret: string;
  /** The pause before each retry. By default there are eight retries, over about a day. */
  retryDelaysMs?: readonly number[] | undefined;
}

const [MINUTE, HOUR] = [60_000, 3_600_000];

const RETRY_DELAYS_MS = [5000, 30_000, 2 * MINUTE, 10 * MINUTE, HOUR, 3 * HOUR, 8 * HOUR, 12 * HOUR];

const origin = z
  .string()
  .toLowerCase()
  .transform((host) => (host.includes("://") ? host : `https://${host}`))
  .refine(
    (text) => /^https?:\/\/[^/*?#@\\]+$/.test(text) && URL.canParse(text),
    'must be a host such as "hooks.example.com", or an origin such as "http://127.0.0.1:9000"',
  )
  .transform((text) => new URL(text).origin);

const SECRET_ADVICE = "must be 24 or more random bytes in base64, as `openssl rand -base64 32` prints";

/** Checks the options. Each host becomes an origin, and the secret loses its prefix. */
export const webhookOptions = z.strictObject({
  allowedHosts: z.array(origin),
  secret: z
    .string({ error: SECRET_ADVICE })
    .transform((secret) => secret.replace(/^whsec_/, ""))
    .refine((key) => z.base64().safeParse(key).success && Buffer.from(key, "base64").length >= 24, SECRET_ADVICE),
  retryDelaysMs: z
    .array(
      z
        .int()
        .min(0)
        .max(7 * 24 * HOUR),
    )
    .max(100)
    .default(RETRY_DELAYS_MS),
});

export type WebhookSettings = z.output<typeof webhookOptions>;
