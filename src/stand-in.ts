// For the packages that `pawl adopt` writes, and not for programs.

import "./index.ts";

export { standIn } from "@pawl/langchain";
