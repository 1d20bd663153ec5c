import { runOnNode } from "./on-node.js";

runOnNode(process.env.MODEL_URL).then((report) => console.log(JSON.stringify(report)));
