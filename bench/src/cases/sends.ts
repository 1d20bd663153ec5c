import { type Case, onBoth } from "../case.ts";
import { concat, doubledSum, fanOut } from "../fan-out.ts";

const SENDS = 1000;

export const cases: Case[] = [
  {
    name: "sends",
    per: "task among 1,000 Sends",
    units: SENDS,
    expected: doubledSum(SENDS),
    sides: onBoth((library) => fanOut(library, SENDS, concat)),
  },
];
