import { runScenario } from "../../../scenario.js";

export const runtime = "edge";

export const GET = async () => Response.json(await runScenario(process.env.MODEL_URL));
