import { PawlError } from "./errors.ts";

/** A feature needs a package that is not installed. */
export class MissingPackageError extends PawlError {
  override name = "MissingPackageError";
  readonly packageName: string;

  constructor(packageName: string, feature: string, cause: unknown) {
    super("MISSING_PACKAGE", `${feature} needs the package ${packageName}. Run: npm install ${packageName}`, { cause });
    this.packageName = packageName;
  }
}

/** Runs `load`, an import of `packageName`, and says what to install if it is not there. */
export async function importPeer<Module>(
  packageName: string,
  feature: string,
  load: () => Promise<Module>,
): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    if ((error as { code?: unknown }).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new MissingPackageError(packageName, feature, error);
  }
}
