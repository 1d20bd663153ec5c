import { runOnNode } from "../../../on-node.js";

export const GET = async () => Response.json(await runOnNode(process.env.MODEL_URL));
