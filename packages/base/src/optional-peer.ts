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

/** The messages with which Node, Jest, bundles, workerd, Vite and browsers report a missing module. */
const NOT_FOUND =
  /cannot find (module|package)|no such module|could not resolve|module specifier|bare specifier|module name/i;

/** Whether an import of `packageName` failed because a package is not installed, or was not when it was bundled. */
export function isMissingPackage(error: unknown, packageName: string): boolean {
  const { code, message } = fieldsOf(error);
  if (code === "ERR_MODULE_NOT_FOUND") return true;
  return typeof message === "string" && message.includes(packageName) && NOT_FOUND.test(message);
}

/**
 * What to throw when an import of `packageName` has failed. The import must be awaited inside a `try` of its own, and
 * marked `turbopackOptional`, or a bundler fails where the package is not installed.
 */
export const explainImportError = (error: unknown, packageName: string, feature: string): unknown =>
  isMissingPackage(error, packageName) ? new MissingPackageError(packageName, feature, error) : error;
