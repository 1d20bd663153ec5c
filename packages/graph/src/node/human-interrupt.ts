import type { Loose } from "@pawl/base";

// The shapes in which inbox apps for LangGraph show an interrupt and answer it. Pawl treats them as any other value.

/** Which answers a person may give. */
export interface HumanInterruptConfig {
  allow_ignore: boolean;
  allow_respond: boolean;
  allow_edit: boolean;
  allow_accept: boolean;
}

/** What a person is asked about. */
export interface ActionRequest {
  action: string;
  args: Loose;
}

/** The value of an interrupt. */
export interface HumanInterrupt {
  action_request: ActionRequest;
  config: HumanInterruptConfig;
  description?: string;
}

/** The answer to one. */
export type HumanResponse = { type: "accept" | "ignore" | "response" | "edit"; args: null | string | ActionRequest };
