import { runScenario } from "../scenario.js";

export const config = { matcher: "/middleware" };

export default async () => Response.json(await runScenario(process.env.MODEL_URL));
