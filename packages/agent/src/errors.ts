import { PawlError } from "@pawl/graph";

/** An option of `createReactAgent` is missing, unsupported or at odds with another. */
export class AgentOptionError extends PawlError {
  override name = "AgentOptionError";
  constructor(
    readonly option: string,
    message: string,
  ) {
    super("INVALID_AGENT_OPTION", message);
  }
}
