import { PawlError } from "./errors.ts";
import { fieldsOf } from "./fields.ts";

/** A feature needs a package that is not installed. */
export class MissingPackageError extends PawlError {
  override name = "MissingPackageError";
  readonly packageName: string;

  constructor(packageName: string, feature: string, cause: unknown) {
    super("MISSING_PACKAGE", `${feature} needs the package ${packageName}. Run: npm install ${packageName}`, { cause });
    this.packageName = packageName;
  }
}

/** How Node, Jest and bundles, workerd, Vite and the browsers word an import that found nothing. */
const NOT_FOUND =
  /cannot find (module|package)|no such module|could not resolve|module specifier|bare specifier|module name/i;

/** Whether an import of `packageName` failed because a package is not installed, or was not when it was bundled. */
export function isMissingPackage(error: unknown, packageName: string): boolean {
  const { code, message } = fieldsOf(error);
  if (code === "ERR_MODULE_NOT_FOUND") return true;
  return typeof message === "string" && message.includes(packageName) && NOT_FOUND.test(message);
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
    if (!isMissingPackage(error, packageName)) throw error;
    throw new MissingPackageError(packageName, feature, error);
  }
}
