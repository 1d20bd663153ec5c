// "pawl/testing" outside Node. The conformance suites are left out, as they need node:assert.
export { ScriptExhaustedError, scriptedModel } from "@pawl/models";
