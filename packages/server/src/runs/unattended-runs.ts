import { PawlError, quote } from "@pawl/base";
import { RequestError } from "../protocol/errors.ts";
import type { Settings, User } from "../settings/options.ts";

// A cron, a delay or a wake starts a run without a request for `auth` to check. Permissions granted earlier may have
// been revoked since.

/** `refreshUser` no longer knows the user that a run is for. */
export class UserGoneError extends PawlError {
  override name = "UserGoneError";

  constructor(identity: string) {
    super("USER_NOT_FOUND", `The server's refreshUser no longer accepts the user ${quote(identity)}.`);
  }
}

const withoutPermissions = (user: User): User => (user.permissions === undefined ? user : { ...user, permissions: [] });

/** The user of an unattended run: as `refreshUser` has them now, or else with no permissions. */
export async function currentUser({ refreshUser }: Settings, saved: User | undefined): Promise<User | undefined> {
  if (saved === undefined || refreshUser === undefined) return saved && withoutPermissions(saved);
  const user = await refreshUser(saved);
  if (user == null) throw new UserGoneError(saved.identity);
  if (user.identity === saved.identity) return user;
  throw new PawlError("INVALID_OPTION", `refreshUser must keep the identity ${quote(saved.identity)}.`);
}

/** Checks a request for a later run, and refuses it now if that run would lack the permissions for it. */
export async function checkAllowedLater(
  { refreshUser }: Settings,
  user: User | undefined,
  check: (user: User | undefined) => Promise<void>,
): Promise<void> {
  await check(user);
  if (user === undefined || refreshUser !== undefined) return;
  await check(withoutPermissions(user)).catch((error: unknown) => {
    if (!(error instanceof RequestError) || error.code !== "PERMISSION_DENIED") throw error;
    const message = "This needs a permission, and a run that starts later has none unless the server has refreshUser.";
    throw new RequestError(403, error.code, message);
  });
}
