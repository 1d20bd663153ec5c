import { runScenario } from "./scenario.js";

export default {
  fetch: async (request) => Response.json(await runScenario(new URL(request.url).searchParams.get("model"))),
};
